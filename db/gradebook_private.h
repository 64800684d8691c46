#pragma once

#include "db/gradebook.h"

struct Gradebook {
    Database *database;
};
