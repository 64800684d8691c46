        lda #<$0300
        sec
        sbc #1
        tax
        lda #>$0300
        sbc #0
