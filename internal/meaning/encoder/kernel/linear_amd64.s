#include "go_asm.h"
#include "textflag.h"

// Adds four inputs of a row, times the weights in Y12 and Y13, to the row's 16-bit sums.
#define ROW(at, row, low, high) \
	VPBROADCASTD (at+row*Input__size)(SI), Y14; \
	VPMADDUBSW   Y12, Y14, Y15; \
	VPMADDUBSW   Y13, Y14, Y14; \
	VPADDW       Y15, low, low; \
	VPADDW       Y14, high, high

#define STEP(n) \
	VMOVDQU (n*64)(DX), Y12; \
	VMOVDQU (n*64+32)(DX), Y13; \
	ROW(n*4, 0, Y0, Y1); \
	ROW(n*4, 1, Y2, Y3); \
	ROW(n*4, 2, Y4, Y5); \
	ROW(n*4, 3, Y6, Y7); \
	ROW(n*4, 4, Y8, Y9); \
	ROW(n*4, 5, Y10, Y11)

// Joins a row's halves, scales them, adds the row at R11 and stores the result at R12.
#define FINISH(row, low, high) \
	VBROADCASTSS (Input_steps+row*Input__size)(R13), Y14; \
	VPMADDWD     Y15, low, low; \
	VPMADDWD     Y15, high, high; \
	VCVTDQ2PS    low, low; \
	VCVTDQ2PS    high, high; \
	VMULPS       Y12, low, low; \
	VMULPS       Y13, high, high; \
	VMULPS       Y14, low, low; \
	VMULPS       Y14, high, high; \
	VADDPS       (R11), low, low; \
	VADDPS       32(R11), high, high; \
	VMOVUPS      low, (R12); \
	VMOVUPS      high, 32(R12); \
	ADDQ         R10, R11; \
	ADDQ         R8, R12

// func tile(out *float32, stride int, rows *[TileRows]Input, panels *Panel, blocks int, bias *float32)
TEXT ·tile(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ rows+16(FP), SI
	MOVQ panels+24(FP), DX
	MOVQ blocks+32(FP), BX
	MOVQ bias+40(FP), R11
	SHLQ $2, R8
	MOVQ SI, R13
	XORQ R10, R10 // every row of the first block adds the same bias

block:
	VMOVDQU (DX), Y0
	VMOVDQU 32(DX), Y1
	VMOVDQA Y0, Y2
	VMOVDQA Y1, Y3
	VMOVDQA Y0, Y4
	VMOVDQA Y1, Y5
	VMOVDQA Y0, Y6
	VMOVDQA Y1, Y7
	VMOVDQA Y0, Y8
	VMOVDQA Y1, Y9
	VMOVDQA Y0, Y10
	VMOVDQA Y1, Y11
	ADDQ    $Panel_Weights, DX
	MOVQ    $(const_Block/16), CX
	PCALIGN $32

steps:
	STEP(0)
	STEP(1)
	STEP(2)
	STEP(3)
	ADDQ $256, DX
	ADDQ $16, SI
	DECQ CX
	JNZ  steps

	VMOVUPS  (DX), Y12
	VMOVUPS  32(DX), Y13
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15
	MOVQ     DI, R12
	FINISH(0, Y0, Y1)
	FINISH(1, Y2, Y3)
	FINISH(2, Y4, Y5)
	FINISH(3, Y6, Y7)
	FINISH(4, Y8, Y9)
	FINISH(5, Y10, Y11)
	ADDQ     $64, DX
	ADDQ     $4, R13
	MOVQ     DI, R11
	MOVQ     R8, R10
	DECQ     BX
	JNZ      block
	VZEROUPPER
	RET

#define ROUNDED(at, to) \
	VMULPS    at(SI), Y0, to; \
	VCVTPS2DQ to, to

// func quantize(in *Input, x *float32, blocks int, steps *[4]float32)
TEXT ·quantize(SB), NOSPLIT, $0-32
	MOVQ         in+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         blocks+16(FP), BX
	MOVQ         steps+24(FP), DX
	LEAQ         Input_steps(DI), R8
	VPCMPEQD     Y15, Y15, Y15
	VPSRLD       $1, Y15, Y15              // all but the sign
	MOVL         $0x80808080, AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14                  // inputZero
	MOVQ         $0x0703060205010400, AX
	VMOVQ        AX, X13
	VPMOVZXBD    X13, Y13                  // undoes the order that packing leaves
	MOVQ         BX, R9

	// All the steps come first, so that one block's root and division overlap the next one's sums.
measure:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	MOVQ   $(const_Block/16), CX

extent:
	VANDPS (SI), Y15, Y4
	VANDPS 32(SI), Y15, Y5
	VMAXPS Y4, Y2, Y2
	VMAXPS Y5, Y3, Y3
	VMULPS Y4, Y4, Y4
	VMULPS Y5, Y5, Y5
	VADDPS Y4, Y0, Y0
	VADDPS Y5, Y1, Y1
	ADDQ   $64, SI
	DECQ   CX
	JNZ    extent

	VADDPS       Y1, Y0, Y0
	VMAXPS       Y3, Y2, Y2
	VEXTRACTF128 $1, Y0, X1
	VEXTRACTF128 $1, Y2, X3
	VADDPS       X1, X0, X0
	VMAXPS       X3, X2, X2
	VMOVSHDUP    X0, X1
	VMOVSHDUP    X2, X3
	VADDPS       X1, X0, X0
	VMAXPS       X3, X2, X2
	VMOVHLPS     X0, X0, X1
	VMOVHLPS     X2, X2, X3
	VMAXSS       X1, X0, X0
	VMAXSS       X3, X2, X2
	VSQRTSS      X0, X0, X0
	VMULSS       (DX), X0, X0
	VMULSS       4(DX), X2, X2
	VMAXSS       X2, X0, X0
	VMAXSS       8(DX), X0, X0
	VMOVSS       X0, (R8)
	ADDQ         $4, R8
	DECQ         R9
	JNZ          measure

	MOVQ   x+8(FP), SI
	LEAQ   Input_steps(DI), R8
	VMOVSS 12(DX), X12

block:
	VDIVSS       (R8), X12, X0
	VBROADCASTSS X0, Y0
	MOVQ         $(const_Block/32), CX

round:
	ROUNDED(0, Y1)
	ROUNDED(32, Y2)
	ROUNDED(64, Y3)
	ROUNDED(96, Y4)
	VPACKSSDW Y2, Y1, Y1
	VPACKSSDW Y4, Y3, Y3
	VPACKSSWB Y3, Y1, Y1
	VPERMD    Y1, Y13, Y1
	VPXOR     Y14, Y1, Y1
	VMOVDQU   Y1, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	DECQ      CX
	JNZ       round

	ADDQ $4, R8
	DECQ BX
	JNZ  block
	VZEROUPPER
	RET
