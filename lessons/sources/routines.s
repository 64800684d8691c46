; The source of the lessons in "More routines". docs/generator.md
; tells how to make them again after a change.

TAPS = $2D

        .segment "ZEROPAGE"
factor:   .res 1
times:    .res 1
product:  .res 2
bits:     .res 1
hundreds: .res 1
tens:     .res 1
ones:     .res 1
seed:     .res 2

        .segment "CODE"

;@title Multiplying two bytes
;> The 6502 has no multiply instruction. To multiply by a constant you can plan the shifts and adds
;> in advance, as in [the lesson on shifts](../shifts/lesson.md). But a bonus of coins times level
;> has two numbers that nobody knows until the game is running.
;>
;> You could add one of them over and over, but that takes up to 255 rounds. Long multiplication
;> takes eight, and in binary it needs no times table: each digit is 0 or 1, so each row is either
;> nothing or a copy. Since 5 is 101 in binary, 13 × 5 is 13 + 0 + 52.
;>
;> The largest result is 255 × 255, which is 65,025. So two bytes always hold it.
;@task Write `multiply`. Leave `factor` × `times` in the word `product`, low byte first. Keep Y and
;@   both inputs. You may use `bits` as scratch. A call has 2,000 cycles, which is too few to add
;@   `factor` over and over.
;@in times = 0..255
;@in factor = 0..255
;@var product = word
;@out product = factor * times
;@example factor=13 times=5 -> product=65
;@example factor=200 times=0 -> product=0
;@example factor=16 times=16 -> product=256
;@example factor=255 times=255 -> product=65025
;@group Gives 0 when either is 0: factor = 0 || times = 0
;@hint Both bytes of `product` hold leftovers on entry. Does anything of them survive?
;@group Gives a product that fits one byte: factor * times < 256
;@points 2
;@hint Write {times} in binary. Each 1 in it stands for one shifted copy of {factor}.
;@group Keeps the ninth bit of a sum: factor > 128
;@points 2
;@hint Adding {factor} can pass 255. That carry is a part of the product.
;@group Gives a product of two bytes
;@points 2
;@hint A bit that leaves one byte of the product has to enter the other.
;@after
;> Next: a game has to show its numbers too, and that means [decimal digits](../to-decimal/lesson.md).
.proc multiply
;@step Start from nothing
;> The running total is two bytes wide. Its high byte stays in A, where the adding happens. The
;> loop takes `times` apart, so it works on a copy.
        lda times
        sta bits
        lda #0
        ldx #8          ; one round for each bit
;@step Add a row, or do not
;> `lsr` drops the lowest bit of `bits` into the carry. A 1 means that this row counts, so `factor`
;> goes into the total. A 0 skips the add, and leaves the carry clear.
next:   lsr bits
        bcc shift
;@blank add this row to the total
        clc
        adc factor
;@end
;@step Move the total, not the row
;> On paper each row sits one place further left. It comes to the same if the rows stay still and
;> the total moves right, and then every add is only one byte wide.
;>
;> The add may have carried. The first `ror` takes that ninth bit in at the top, and drops a
;> finished bit out at the bottom. The second catches it in the low byte.
shift:  ror a
;@blank catch the finished bit
        ror product
        dex
        bne next
;@step Store the high byte
;> Eight rounds have pushed eight new bits into `product`, and all its old ones out. That is why
;> it never had to be cleared.
        sta product+1
        rts
.endproc

;@title From a byte to decimal digits
;> A byte that holds 137 has no 1, 3 or 7 in it anywhere. To put that number on the screen you need
;> three tiles, so you need its three digits.
;>
;> [Firefly's score](../score-and-sound/lesson.md) avoids the problem, by keeping a byte for each digit
;> from the start. That suits a number that only counts up. Health, speed or a price goes through real
;> arithmetic, and is better kept in binary and turned into digits when it is drawn.
;>
;> Other 6502 machines have a decimal mode to help. The NES does not, and it cannot divide either.
;> But dividing only asks how many times one number can be taken from another.
;>
;> In the formulas below, `/` drops the remainder, and `.mod` keeps only the remainder.
;@task Write `to_decimal`. Leave the three decimal digits of A in `hundreds`, `tens` and `ones`, each as
;@   a number from 0 to 9. Keep Y.
;@in A = 0..255
;@out hundreds = A / 100
;@out tens = A / 10 .mod 10
;@out ones = A .mod 10
;@example A=137 -> hundreds=1 tens=3 ones=7
;@example A=9 -> hundreds=0 tens=0 ones=9
;@example A=99 -> hundreds=0 tens=9 ones=9
;@example A=100 -> hundreds=1 tens=0 ones=0
;@example A=255 -> hundreds=2 tens=5 ones=5
;@group Gives leading zeros: A < 10
;@hint {A} still has three digits. Are the first two stored?
;@group Splits an exact hundred or ten: A .mod 10 = 0
;@points 2
;@hint When exactly 10 is left, one more ten fits. The same goes for 100.
;@group Splits a number below 100: A < 100
;@hint How many times can 10 be taken from {A}, and what is left then?
;@group Splits a number of three digits
;@points 2
;@hint Take the hundreds out of {A} first. Then count the tens from 0 again.
;@after
;> To draw a digit, add the number of your font's tile for 0. Next: [a longer run of random numbers](../rand16/lesson.md).
.proc to_decimal
;@step Count the hundreds
;> While A is 100 or more, take 100 away and count it in X. There is no `sec` before the `sbc`,
;> because the only way to get there is with the carry that `cmp` has just set.
;>
;> X is at least 1 after the `inx`, so `bne` always branches. It is a byte shorter than `jmp`.
        ldx #0
by_100: cmp #100
        bcc under_100
        sbc #100
        inx
        bne by_100
under_100:
        stx hundreds
;@step Count the tens
;> A is now 99 or less. The same loop with 10 goes round nine times at most.
        ldx #0
;@blank stop when no ten is left
by_10:  cmp #10
        bcc under_10
;@end
;@blank take one ten away
        sbc #10
        inx
        bne by_10
under_10:
        stx tens
;@step Keep what is left
;> The remainder is less than 10, so it is the last digit already.
        sta ones
        rts
.endproc

;@title A longer run of random numbers
;> [Firefly's generator](../pickups/lesson.md) has one byte of state, so it repeats after 255 numbers.
;> Call it once a frame, and the same numbers come round in about four seconds. Each one is also little
;> more than the one before it, doubled, and players notice such things.
;>
;> Two changes mend that. A seed of two bytes makes the run 65,535 numbers long. And eight steps for
;> each call move a whole byte along, so that no number is the last one shifted.
;>
;> A step is the same as before: shift the seed left, and if a 1 falls out, flip the bits of `TAPS`
;> in the low byte. The formula below is eight such steps at once. A seed of 0 would stay 0 for ever,
;> so the game must start it at something else.
;>
;> You need not follow the formula to write the routine. In it, `<<` and `>>` shift left and right,
;> `^` is `eor`, and `&` is `and`.
;@task Write `rand16`. Do this eight times: shift the word `seed` left by one bit and, if a 1 fell out,
;@   `eor` its low byte with `TAPS`. Leave the new low byte in A too. Keep X.
;@in seed = $0001..$FFFF
;@let high = seed >> 8
;@let flips = high ^ (high << 2) ^ (high << 3) ^ (high << 5)
;@out seed = (seed << 8) ^ flips
;@out A = flips & $FF
;@example seed=$8001 -> seed=$1780 A=128
;@example seed=$0001 -> seed=$0100 A=0
;@example seed=$0100 -> seed=$002D A=45
;@example seed=$BEEF -> seed=$FF76 A=118
;@group Shifts the low byte into the high: high = 0
;@hint No 1 falls out of {seed} in eight steps, so its low byte only moves up. The carry takes each bit across.
;@group Flips the taps on the last step: high = 1
;@hint The one 1 falls out of {seed} on the eighth step. Is there an eighth, and does its flip get stored?
;@group Flips the taps on the first step: high >= 128
;@points 2
;@hint A 1 falls out of {seed} at once. The bits that it flips have to move along in the later steps.
;@group Steps any other seed
;@points 2
;@hint The bit to test is the one that leaves the high byte, not the one that leaves the low.
;@unchecked How random the numbers look is not a part of this exercise.
;@after
;> The same seed always gives the same run, which makes a fault easy to repeat. For a different game
;> each time, call the routine once a frame while the title screen waits for Start.
;>
;> That is the last routine of the course. The next one is for a game of your own.
.proc rand16
;@step Hold the low byte in A
;> `eor` works only on A, so the low byte stays there for all eight steps.
        lda seed
        ldy #8
;@step Shift sixteen bits
;> `asl` moves the low byte up, and its top bit lands in the carry. `rol` takes that bit into the
;> high byte, whose own top bit lands in the carry in turn.
;@blank shift the word left
step:   asl a
        rol seed+1
;@end
;@step Feed the lost bit back
;> Shifting alone would empty the seed in sixteen steps. So each 1 that falls out comes back in, at
;> four places. Few choices of places reach every seed before they repeat, and `$2D` is one of them.
;@blank skip the flip if a 0 fell out
        bcc counted
        eor #TAPS
counted:
        dey
        bne step
;@step Put the low byte back
;> It is the new random number too, and it is in A already.
        sta seed
        rts
.endproc
