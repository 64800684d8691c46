; Names for the NES's registers, their bits and the pad's buttons.
; It makes no code and no variables, and including it twice does no harm.

.ifndef NES_INC
NES_INC = 1

; The picture processor (PPU)
PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002       ; reading it also restarts the two-write pairs below
OAMADDR   = $2003
OAMDATA   = $2004
PPUSCROLL = $2005       ; write twice: x, then y
PPUADDR   = $2006       ; write twice: high byte, then low byte
PPUDATA   = $2007
OAMDMA    = $4014       ; write a page number to copy that page to the sprite memory

; Bits of PPUCTRL. Bits 0 and 1 pick the nametable at the top left of the screen.
CTRL_STEP_32         = %00000100    ; PPUDATA steps down a row, not along it
CTRL_SPRITES_1000    = %00001000    ; sprites use the second pattern table
CTRL_BACKGROUND_1000 = %00010000    ; the background uses the second pattern table
CTRL_SPRITES_8X16    = %00100000
CTRL_NMI             = %10000000    ; interrupt the CPU when vertical blank starts

; Bits of PPUMASK
MASK_GREY            = %00000001
MASK_BACKGROUND_LEFT = %00000010    ; also in the leftmost 8 pixels
MASK_SPRITES_LEFT    = %00000100
MASK_BACKGROUND      = %00001000
MASK_SPRITES         = %00010000
MASK_SHOW_ALL        = %00011110

; Places in the PPU's own memory
NAMETABLE_0  = $2000
ATTRIBUTES_0 = $23C0
NAMETABLE_1  = $2400
ATTRIBUTES_1 = $27C0
PALETTE_RAM  = $3F00

; The four bytes of a sprite, and the bits of its attribute byte (bits 0 and 1 pick its palette)
OAM_Y          = 0
OAM_TILE       = 1
OAM_ATTRIBUTES = 2
OAM_X          = 3
OAM_BEHIND     = %00100000
OAM_FLIP_X     = %01000000
OAM_FLIP_Y     = %10000000

; The sound processor (APU)
SQ1_VOL    = $4000
SQ1_SWEEP  = $4001
SQ1_LO     = $4002
SQ1_HI     = $4003
SQ2_VOL    = $4004
SQ2_SWEEP  = $4005
SQ2_LO     = $4006
SQ2_HI     = $4007
TRI_LINEAR = $4008
TRI_LO     = $400A
TRI_HI     = $400B
NOISE_VOL  = $400C
NOISE_LO   = $400E
NOISE_HI   = $400F
DMC_FREQ   = $4010
APUSTATUS  = $4015      ; one bit switches on each channel
APUFRAME   = $4017      ; when written; reading this address gives JOYPAD2

; The controller ports
JOYPAD1 = $4016
JOYPAD2 = $4017

; A pad's buttons, with the first one read in the top bit
BUTTON_A      = %10000000
BUTTON_B      = %01000000
BUTTON_SELECT = %00100000
BUTTON_START  = %00010000
BUTTON_UP     = %00001000
BUTTON_DOWN   = %00000100
BUTTON_LEFT   = %00000010
BUTTON_RIGHT  = %00000001

.endif
