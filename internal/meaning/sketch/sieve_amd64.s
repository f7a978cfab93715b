#include "go_asm.h"
#include "textflag.h"

// Y0 to Y5 are the bits of a count for each window. ADD adds a and b to one of them, and leaves the
// carry in a. Only its last two instructions wait for that bit.
#define ADD(bit, a, b) VPXOR a, b, Y15; VPAND a, b, a; VPAND bit, Y15, b; VPXOR bit, Y15, bit; VPOR a, b, a

// Each of these adds so many planes, from the nth on, and leaves the carry in a register.
#define TWO(n, carry) \
	MOVWLZX (2*(n))(SI), AX; MOVWLZX (2*(n)+2)(SI), DI; \
	VMOVDQU (BX)(AX*8), carry; VMOVDQU (BX)(DI*8), Y6; ADD(Y0, carry, Y6)
#define FOUR(n, carry) TWO(n, carry); TWO(n+2, Y7); ADD(Y1, carry, Y7)
#define EIGHT(n, carry) FOUR(n, carry); FOUR(n+4, Y8); ADD(Y2, carry, Y8)
#define SIXTEEN(n, carry) EIGHT(n, carry); EIGHT(n+8, Y9); ADD(Y3, carry, Y9)
#define THIRTY_TWO(n, carry) SIXTEEN(n, carry); SIXTEEN(n+16, Y10); ADD(Y4, carry, Y10)

// func siftAVX2(passed *plane, sieves []sieve, s *slice)
TEXT ·siftAVX2(SB), NOSPLIT, $0-40
	MOVQ passed+0(FP), DX
	MOVQ sieves_base+8(FP), SI
	MOVQ sieves_len+16(FP), CX
	MOVQ s+32(FP), BX

next:
	VPBROADCASTD (sieve_start+0)(SI), Y0
	VPBROADCASTD (sieve_start+4)(SI), Y1
	VPBROADCASTD (sieve_start+8)(SI), Y2
	VPBROADCASTD (sieve_start+12)(SI), Y3
	VPBROADCASTD (sieve_start+16)(SI), Y4
	VPBROADCASTD (sieve_start+20)(SI), Y5
	THIRTY_TWO(0, Y12)
	THIRTY_TWO(32, Y11)
	ADD(Y5, Y12, Y11)
	VMOVDQU      Y12, (DX)
	ADDQ         $32, DX
	ADDQ         $sieve__size, SI
	DECQ         CX
	JNE          next
	VZEROUPPER
	RET
