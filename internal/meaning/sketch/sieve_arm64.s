#include "go_asm.h"
#include "textflag.h"

// V0 to V5 are the bits of a count for each of half of the windows. ADD_TO adds a and b to one of
// them, and leaves the carry in a.
#define ADD_TO(bit, a, b) VEOR a.B16, b.B16, b.B16; VBIT b.B16, bit.B16, a.B16; VEOR b.B16, bit.B16, bit.B16

// Each of these adds so many planes, from the nth on, and leaves the carry in a register.
#define ONE(n, to) MOVHU (2*(n))(R1), R4; ADD R4<<3, R5, R4; VLD1 (R4), [to.B16]
#define TWO(n, carry) ONE(n, carry); ONE(n+1, V6); ADD_TO(V0, carry, V6)
#define FOUR(n, carry) TWO(n, carry); TWO(n+2, V7); ADD_TO(V1, carry, V7)
#define EIGHT(n, carry) FOUR(n, carry); FOUR(n+4, V8); ADD_TO(V2, carry, V8)
#define SIXTEEN(n, carry) EIGHT(n, carry); EIGHT(n+8, V9); ADD_TO(V3, carry, V9)
#define THIRTY_TWO(n, carry) SIXTEEN(n, carry); SIXTEEN(n+16, V10); ADD_TO(V4, carry, V10)

// func sift(passed []plane, sieves []sieve, s *slice)
TEXT ·sift(SB), NOSPLIT, $0-56
	MOVD passed_base+0(FP), R0
	MOVD sieves_base+24(FP), R1
	MOVD sieves_len+32(FP), R2
	MOVD s+48(FP), R3

next:
	MOVD R3, R5

half:
	ADD     $sieve_start, R1, R4
	VLD4R.P 16(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD2R   (R4), [V4.S4, V5.S4]
	THIRTY_TWO(0, V12)
	THIRTY_TWO(32, V11)
	ADD_TO(V5, V12, V11)
	VST1.P  [V12.B16], 16(R0)
	CMP     R3, R5
	ADD     $16, R5
	BEQ     half

	ADD  $sieve__size, R1
	SUBS $1, R2
	BNE  next
	RET
