; Adds up the first X bytes of the buffer.
        .zeropage
total:  .res 2
        .bss
buffer: .res 16
        .code
sum_buffer:
        lda #0
        sta total
        sta total+1
        ; walk down from the <last> byte, *not* up
@next:  lda buffer-1,x
        clc
        adc total
        sta total
        bcc :+
        inc total+1     ; the sum has passed 255
:       dex
        bne @next
        rts
