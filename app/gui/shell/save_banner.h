/* Says so for as long as work is not reaching the disk, and offers ways out. */
#pragma once

#include "app/gui/common/session.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ZpSaveBanner, zp_save_banner, ZP, SAVE_BANNER, AdwBin)

/* The session must outlive it. */
ZpSaveBanner *zp_save_banner_new(ZpSession *session);

/* Destroys its window once all the work is stored. If some cannot be, it asks first. */
void zp_save_banner_close_window(ZpSaveBanner *self);
