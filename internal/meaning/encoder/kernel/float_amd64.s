#include "textflag.h"

#define ROW(factor, low, high) \
	VBROADCASTSS factor, Y10; \
	VMULPS       Y8, Y10, Y11; \
	VMULPS       Y9, Y10, Y10; \
	VADDPS       Y11, low, low; \
	VADDPS       Y10, high, high

#define STORE(low, high) \
	VMOVUPS low, (DI); \
	VMOVUPS high, 32(DI); \
	LEAQ    (DI)(R8*4), DI

// func product(out *float32, outStride int, a *float32, aRow, aColumn int, b *float32, bStride, depth int)
TEXT ·product(SB), NOSPLIT, $0-64
	MOVQ   out+0(FP), DI
	MOVQ   outStride+8(FP), R8
	MOVQ   a+16(FP), SI
	MOVQ   aRow+24(FP), R9
	MOVQ   aColumn+32(FP), R10
	MOVQ   b+40(FP), DX
	MOVQ   bStride+48(FP), R11
	MOVQ   depth+56(FP), CX
	LEAQ   (R9)(R9*2), R12
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7

loop:
	VMOVUPS (DX), Y8
	VMOVUPS 32(DX), Y9
	ROW((SI), Y0, Y1)
	ROW((SI)(R9*4), Y2, Y3)
	ROW((SI)(R9*8), Y4, Y5)
	ROW((SI)(R12*4), Y6, Y7)
	LEAQ    (SI)(R10*4), SI
	LEAQ    (DX)(R11*4), DX
	DECQ    CX
	JNZ     loop

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	VZEROUPPER
	RET

#define EXP2(at, top, sum) \
	VMOVUPS   at(DI), Y4; \
	VSUBPS    top, Y4, Y4; \
	VMAXPS    Y11, Y4, Y4; \
	VCVTPS2DQ Y4, Y5; \
	VCVTDQ2PS Y5, Y6; \
	VSUBPS    Y6, Y4, Y4; \
	VMULPS    Y12, Y4, Y6; \
	VADDPS    Y13, Y6, Y6; \
	VMULPS    Y4, Y6, Y6; \
	VADDPS    Y14, Y6, Y6; \
	VMULPS    Y4, Y6, Y6; \
	VADDPS    Y15, Y6, Y6; \
	VPSLLD    $23, Y5, Y5; \
	VPADDD    Y5, Y6, Y6; \
	VMOVUPS   Y6, at(DI); \
	VADDPS    Y6, sum, sum

// func softmax(x *float32, count int, terms *[5]float32)
TEXT ·softmax(SB), NOSPLIT, $0-24
	MOVQ         x+0(FP), SI
	MOVQ         count+8(FP), BX
	MOVQ         terms+16(FP), DX
	SHLQ         $6, BX
	ADDQ         SI, BX
	VBROADCASTSS (DX), Y11
	VBROADCASTSS 4(DX), Y12
	VBROADCASTSS 8(DX), Y13
	VBROADCASTSS 12(DX), Y14
	VBROADCASTSS 16(DX), Y15
	VMOVUPS      (SI), Y0
	VMOVUPS      32(SI), Y1
	MOVQ         SI, DI

top:
	VMAXPS (DI), Y0, Y0
	VMAXPS 32(DI), Y1, Y1
	ADDQ   $64, DI
	CMPQ   DI, BX
	JB     top

	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	MOVQ   SI, DI

powers:
	EXP2(0, Y0, Y2)
	EXP2(32, Y1, Y3)
	ADDQ $64, DI
	CMPQ DI, BX
	JB   powers

	MOVL         $0x3f800000, AX // 1.0
	VMOVD        AX, X0
	VBROADCASTSS X0, Y0
	VDIVPS       Y2, Y0, Y2
	VDIVPS       Y3, Y0, Y3

shares:
	VMULPS  (SI), Y2, Y0
	VMULPS  32(SI), Y3, Y1
	VMOVUPS Y0, (SI)
	VMOVUPS Y1, 32(SI)
	ADDQ    $64, SI
	CMPQ    SI, BX
	JB      shares
	VZEROUPPER
	RET

// GELU works on four vectors at once, because each is one long chain of dependent steps.
#define GELU_START(at, held, square, sum) \
	VMAXPS at(DI), Y13, held; \
	VMINPS Y14, held, held; \
	VMULPS held, held, square; \
	VMULPS Y15, square, sum

#define GELU_TERM(at, a, b, c, d) \
	VBROADCASTSS at(DX), Y12; \
	VADDPS       Y12, Y8, Y8; \
	VADDPS       Y12, Y9, Y9; \
	VADDPS       Y12, Y10, Y10; \
	VADDPS       Y12, Y11, Y11; \
	VMULPS       a, Y8, Y8; \
	VMULPS       b, Y9, Y9; \
	VMULPS       c, Y10, Y10; \
	VMULPS       d, Y11, Y11

// func gelu(x *float32, count int, terms *[10]float32)
TEXT ·gelu(SB), NOSPLIT, $0-24
	MOVQ         x+0(FP), DI
	MOVQ         count+8(FP), CX
	MOVQ         terms+16(FP), DX
	VBROADCASTSS (DX), Y13
	VBROADCASTSS 4(DX), Y14
	VBROADCASTSS 12(DX), Y15

loop:
	GELU_START(0, Y0, Y4, Y8)
	GELU_START(32, Y1, Y5, Y9)
	GELU_START(64, Y2, Y6, Y10)
	GELU_START(96, Y3, Y7, Y11)
	GELU_TERM(16, Y4, Y5, Y6, Y7)
	GELU_TERM(20, Y4, Y5, Y6, Y7)
	GELU_TERM(24, Y4, Y5, Y6, Y7)
	GELU_TERM(28, Y4, Y5, Y6, Y7)
	GELU_TERM(32, Y4, Y5, Y6, Y7)
	GELU_TERM(36, Y0, Y1, Y2, Y3)
	VMAXPS  (DI), Y13, Y0
	VMAXPS  32(DI), Y13, Y1
	VMAXPS  64(DI), Y13, Y2
	VMAXPS  96(DI), Y13, Y3
	GELU_TERM(8, Y0, Y1, Y2, Y3)
	VMOVUPS Y8, (DI)
	VMOVUPS Y9, 32(DI)
	VMOVUPS Y10, 64(DI)
	VMOVUPS Y11, 96(DI)
	ADDQ    $128, DI
	DECQ    CX
	JNZ     loop
	VZEROUPPER
	RET

#define ADD_SCALED(from, to) \
	VPMOVSXBD from(SI), Y1; \
	VCVTDQ2PS Y1, Y1; \
	VMULPS    Y0, Y1, Y1; \
	VADDPS    to(DI), Y1, Y1; \
	VMOVUPS   Y1, to(DI)

// func addScaled(sum *float32, row *int8, count int, weight float32)
TEXT ·addScaled(SB), NOSPLIT, $0-28
	MOVQ         sum+0(FP), DI
	MOVQ         row+8(FP), SI
	MOVQ         count+16(FP), CX
	VBROADCASTSS weight+24(FP), Y0

loop:
	ADD_SCALED(0, 0)
	ADD_SCALED(8, 32)
	ADDQ $16, SI
	ADDQ $64, DI
	DECQ CX
	JNZ  loop
	VZEROUPPER
	RET

#define MOMENTS(at, sum, squares) \
	VMOVUPS at(DI), Y4; \
	VADDPS  at(SI), Y4, Y4; \
	VMOVUPS Y4, at(DI); \
	VADDPS  Y4, sum, sum; \
	VMULPS  Y4, Y4, Y4; \
	VADDPS  Y4, squares, squares

// func addMoments(x, y *float32, count int, m *moments)
TEXT ·addMoments(SB), NOSPLIT, $0-32
	MOVQ   x+0(FP), DI
	MOVQ   y+8(FP), SI
	MOVQ   count+16(FP), CX
	MOVQ   m+24(FP), DX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

loop:
	MOMENTS(0, Y0, Y2)
	MOMENTS(32, Y1, Y3)
	ADDQ $64, SI
	ADDQ $64, DI
	DECQ CX
	JNZ  loop

	VMOVUPS Y0, (DX)
	VMOVUPS Y1, 32(DX)
	VMOVUPS Y2, 64(DX)
	VMOVUPS Y3, 96(DX)
	VZEROUPPER
	RET

#define RESCALE(at) \
	VMOVUPS at(DI), Y2; \
	VSUBPS  Y0, Y2, Y2; \
	VMULPS  Y1, Y2, Y2; \
	VMULPS  at(SI), Y2, Y2; \
	VADDPS  at(DX), Y2, Y2; \
	VMOVUPS Y2, at(DI)

// func rescale(x, gain, bias *float32, count int, mean, factor float32)
TEXT ·rescale(SB), NOSPLIT, $0-40
	MOVQ         x+0(FP), DI
	MOVQ         gain+8(FP), SI
	MOVQ         bias+16(FP), DX
	MOVQ         count+24(FP), CX
	VBROADCASTSS mean+32(FP), Y0
	VBROADCASTSS factor+36(FP), Y1

loop:
	RESCALE(0)
	RESCALE(32)
	ADDQ $64, DI
	ADDQ $64, SI
	ADDQ $64, DX
	DECQ CX
	JNZ  loop
	VZEROUPPER
	RET
