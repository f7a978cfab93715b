#include "go_asm.h"
#include "textflag.h"

// The sum in V(n) takes, with saturation, what the table in V16 has for the bits in V(8+n).
// UQADD and UMINV are written as words for the assemblers that lack them.
#define LOOK_UP(bits, n) VTBL bits.B16, [V16.B16], V17.B16; WORD $(0x6e310c00 | (n<<5) | n)
#define LEAST_OF_V0 WORD $0x6e31a800

// func scan(out *distances, t *tables, b *block, limit uint8) bool
TEXT ·scan(SB), NOSPLIT, $0-33
	MOVD  out+0(FP), R0
	MOVD  t+8(FP), R1
	MOVD  b+16(FP), R2
	MOVBU limit+24(FP), R3
	MOVD  $const_nibbles, R4
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16

nibble:
	VLD1.P 16(R1), [V16.B16]
	VLD1.P 64(R2), [V8.B16, V9.B16, V10.B16, V11.B16]
	VLD1.P 64(R2), [V12.B16, V13.B16, V14.B16, V15.B16]
	LOOK_UP(V8, 0)
	LOOK_UP(V9, 1)
	LOOK_UP(V10, 2)
	LOOK_UP(V11, 3)
	LOOK_UP(V12, 4)
	LOOK_UP(V13, 5)
	LOOK_UP(V14, 6)
	LOOK_UP(V15, 7)
	SUBS   $1, R4
	BNE    nibble

	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	VST1   [V4.B16, V5.B16, V6.B16, V7.B16], (R0)
	VUMIN  V1.B16, V0.B16, V0.B16
	VUMIN  V3.B16, V2.B16, V2.B16
	VUMIN  V5.B16, V4.B16, V4.B16
	VUMIN  V7.B16, V6.B16, V6.B16
	VUMIN  V2.B16, V0.B16, V0.B16
	VUMIN  V6.B16, V4.B16, V4.B16
	VUMIN  V4.B16, V0.B16, V0.B16
	LEAST_OF_V0
	VMOV   V0.B[0], R4
	CMP    R3, R4
	CSET   LS, R4
	MOVB   R4, ret+32(FP)
	RET
