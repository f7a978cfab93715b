#include "go_asm.h"
#include "textflag.h"

#define LOOK_UP(offset, sum) VPSHUFB offset(DI), Y4, Y5; VPADDUSB Y5, sum, sum

// func scanAVX2(out *distances, t *tables, b *block, limit uint8) bool
TEXT ·scanAVX2(SB), NOSPLIT, $0-33
	MOVQ  out+0(FP), DX
	MOVQ  t+8(FP), SI
	MOVQ  $const_nibbles, CX
	MOVQ  b+16(FP), DI
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

nibble:
	VBROADCASTI128 (SI), Y4
	LOOK_UP(0, Y0)
	LOOK_UP(32, Y1)
	LOOK_UP(64, Y2)
	LOOK_UP(96, Y3)
	ADDQ $16, SI
	ADDQ $const_blockWindows, DI
	DECQ CX
	JNE  nibble

	VMOVDQU Y0, (DX)
	VMOVDQU Y1, 32(DX)
	VMOVDQU Y2, 64(DX)
	VMOVDQU Y3, 96(DX)

	// A lane's least distance is within the limit if the limit does not lower it.
	VPMINUB      Y1, Y0, Y0
	VPMINUB      Y3, Y2, Y2
	VPMINUB      Y2, Y0, Y0
	MOVBLZX      limit+24(FP), AX
	VMOVD        AX, X1
	VPBROADCASTB X1, Y1
	VPMINUB      Y0, Y1, Y1
	VPCMPEQB     Y0, Y1, Y1
	VPTEST       Y1, Y1
	SETNE        ret+32(FP)
	VZEROUPPER
	RET
