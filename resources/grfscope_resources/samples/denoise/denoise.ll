; Filters a 2 x 16 block of pixels in each frame of a video, and sums up its moments over time.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @denoise(i32 %frames, i32 %weights, i32 %out, i32 %count) #0 {
entry:
  ; One weight per pixel for each tap of a 3 x 7 window. They stay in registers for all frames.
  %w00 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 0)
  %w01 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 8)
  %w02 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 16)
  %w03 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 24)
  %w04 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 32)
  %w05 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 40)
  %w06 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 48)
  %w10 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 56)
  %w11 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 64)
  %w12 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 72)
  %w13 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 80)
  %w14 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 88)
  %w15 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 96)
  %w16 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 104)
  %w20 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 112)
  %w21 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 120)
  %w22 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 128)
  %w23 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 136)
  %w24 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 144)
  %w25 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 152)
  %w26 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 160)

  ; Calibration: gains and noise levels alternate.
  %table = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 168)
  %gain = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.v16i16(<32 x float> %table, i32 0, i32 1, i32 0, <16 x i16> <i16 0, i16 8, i16 16, i16 24, i16 32, i16 40, i16 48, i16 56, i16 64, i16 72, i16 80, i16 88, i16 96, i16 104, i16 112, i16 120>, i32 undef)
  %noise = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %weights, i32 176)
  %dark = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %weights, i32 180)

  ; Which pixels belong to each of eight noise classes, and the offset that each class gets.
  %classes = call <8 x i16> @llvm.genx.oword.ld.v8i16(i32 0, i32 %weights, i32 184)
  %level.0 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 4, i32 undef)
  %bits.0 = extractelement <8 x i16> %classes, i32 0
  %class.0 = bitcast i16 %bits.0 to <16 x i1>
  %offset.0 = fadd <16 x float> %dark, %level.0
  %level.1 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 12, i32 undef)
  %bits.1 = extractelement <8 x i16> %classes, i32 1
  %class.1 = bitcast i16 %bits.1 to <16 x i1>
  %offset.1 = fadd <16 x float> %dark, %level.1
  %level.2 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 20, i32 undef)
  %bits.2 = extractelement <8 x i16> %classes, i32 2
  %class.2 = bitcast i16 %bits.2 to <16 x i1>
  %offset.2 = fadd <16 x float> %dark, %level.2
  %level.3 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 28, i32 undef)
  %bits.3 = extractelement <8 x i16> %classes, i32 3
  %class.3 = bitcast i16 %bits.3 to <16 x i1>
  %offset.3 = fadd <16 x float> %dark, %level.3
  %level.4 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 36, i32 undef)
  %bits.4 = extractelement <8 x i16> %classes, i32 4
  %class.4 = bitcast i16 %bits.4 to <16 x i1>
  %offset.4 = fadd <16 x float> %dark, %level.4
  %level.5 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 44, i32 undef)
  %bits.5 = extractelement <8 x i16> %classes, i32 5
  %class.5 = bitcast i16 %bits.5 to <16 x i1>
  %offset.5 = fadd <16 x float> %dark, %level.5
  %level.6 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 52, i32 undef)
  %bits.6 = extractelement <8 x i16> %classes, i32 6
  %class.6 = bitcast i16 %bits.6 to <16 x i1>
  %offset.6 = fadd <16 x float> %dark, %level.6
  %level.7 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 60, i32 undef)
  %bits.7 = extractelement <8 x i16> %classes, i32 7
  %class.7 = bitcast i16 %bits.7 to <16 x i1>
  %offset.7 = fadd <16 x float> %dark, %level.7
  br label %frame

frame:
  %at = phi i32 [ 0, %entry ], [ %next, %frame ]
  %sums = phi <128 x float> [ zeroinitializer, %entry ], [ %sums.3, %frame ]
  %pixels = call <128 x i8> @llvm.genx.oword.ld.v128i8(i32 0, i32 %frames, i32 %at)
  %rows.0 = call <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8> %pixels, i32 0, i32 64, i32 1, i16 0, i32 undef)
  %t00 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 0, i32 undef)
  %p00 = uitofp <32 x i8> %t00 to <32 x float>
  %b00 = fmul <32 x float> %p00, %w00
  %t01 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 1, i32 undef)
  %p01 = uitofp <32 x i8> %t01 to <32 x float>
  %b01 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p01, <32 x float> %w01, <32 x float> %b00)
  %t02 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 2, i32 undef)
  %p02 = uitofp <32 x i8> %t02 to <32 x float>
  %b02 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p02, <32 x float> %w02, <32 x float> %b01)
  %t03 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 3, i32 undef)
  %p03 = uitofp <32 x i8> %t03 to <32 x float>
  %b03 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p03, <32 x float> %w03, <32 x float> %b02)
  %t04 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 4, i32 undef)
  %p04 = uitofp <32 x i8> %t04 to <32 x float>
  %b04 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p04, <32 x float> %w04, <32 x float> %b03)
  %t05 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 5, i32 undef)
  %p05 = uitofp <32 x i8> %t05 to <32 x float>
  %b05 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p05, <32 x float> %w05, <32 x float> %b04)
  %t06 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 6, i32 undef)
  %p06 = uitofp <32 x i8> %t06 to <32 x float>
  %b06 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p06, <32 x float> %w06, <32 x float> %b05)
  %rows.1 = call <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8> %pixels, i32 0, i32 64, i32 1, i16 32, i32 undef)
  %t10 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 0, i32 undef)
  %p10 = uitofp <32 x i8> %t10 to <32 x float>
  %b10 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p10, <32 x float> %w10, <32 x float> %b06)
  %t11 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 1, i32 undef)
  %p11 = uitofp <32 x i8> %t11 to <32 x float>
  %b11 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p11, <32 x float> %w11, <32 x float> %b10)
  %t12 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 2, i32 undef)
  %p12 = uitofp <32 x i8> %t12 to <32 x float>
  %b12 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p12, <32 x float> %w12, <32 x float> %b11)
  %t13 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 3, i32 undef)
  %p13 = uitofp <32 x i8> %t13 to <32 x float>
  %b13 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p13, <32 x float> %w13, <32 x float> %b12)
  %t14 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 4, i32 undef)
  %p14 = uitofp <32 x i8> %t14 to <32 x float>
  %b14 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p14, <32 x float> %w14, <32 x float> %b13)
  %t15 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 5, i32 undef)
  %p15 = uitofp <32 x i8> %t15 to <32 x float>
  %b15 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p15, <32 x float> %w15, <32 x float> %b14)
  %t16 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 6, i32 undef)
  %p16 = uitofp <32 x i8> %t16 to <32 x float>
  %b16 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p16, <32 x float> %w16, <32 x float> %b15)
  %rows.2 = call <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8> %pixels, i32 0, i32 64, i32 1, i16 64, i32 undef)
  %t20 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 0, i32 undef)
  %p20 = uitofp <32 x i8> %t20 to <32 x float>
  %b20 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p20, <32 x float> %w20, <32 x float> %b16)
  %t21 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 1, i32 undef)
  %p21 = uitofp <32 x i8> %t21 to <32 x float>
  %b21 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p21, <32 x float> %w21, <32 x float> %b20)
  %t22 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 2, i32 undef)
  %p22 = uitofp <32 x i8> %t22 to <32 x float>
  %b22 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p22, <32 x float> %w22, <32 x float> %b21)
  %t23 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 3, i32 undef)
  %p23 = uitofp <32 x i8> %t23 to <32 x float>
  %b23 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p23, <32 x float> %w23, <32 x float> %b22)
  %t24 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 4, i32 undef)
  %p24 = uitofp <32 x i8> %t24 to <32 x float>
  %b24 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p24, <32 x float> %w24, <32 x float> %b23)
  %t25 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 5, i32 undef)
  %p25 = uitofp <32 x i8> %t25 to <32 x float>
  %b25 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p25, <32 x float> %w25, <32 x float> %b24)
  %t26 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 6, i32 undef)
  %p26 = uitofp <32 x i8> %t26 to <32 x float>
  %b26 = call <32 x float> @llvm.fma.v32f32(<32 x float> %p26, <32 x float> %w26, <32 x float> %b25)

  ; Correct the upper and the lower row in turn, class by class.
  %half.0 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %b26, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.0 = fsub <16 x float> %half.0, %dark
  %fixed.0 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.0, <16 x float> %gain, <16 x float> %offset.0)
  %clean.0 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %b26, <16 x float> %fixed.0, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.0)
  %half.1 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.0, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.1 = fsub <16 x float> %half.1, %dark
  %fixed.1 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.1, <16 x float> %gain, <16 x float> %offset.1)
  %clean.1 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.0, <16 x float> %fixed.1, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.1)
  %half.2 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.1, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.2 = fsub <16 x float> %half.2, %dark
  %fixed.2 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.2, <16 x float> %gain, <16 x float> %offset.2)
  %clean.2 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.1, <16 x float> %fixed.2, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.2)
  %half.3 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.2, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.3 = fsub <16 x float> %half.3, %dark
  %fixed.3 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.3, <16 x float> %gain, <16 x float> %offset.3)
  %clean.3 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.2, <16 x float> %fixed.3, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.3)
  %half.4 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.3, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.4 = fsub <16 x float> %half.4, %dark
  %fixed.4 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.4, <16 x float> %gain, <16 x float> %offset.4)
  %clean.4 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.3, <16 x float> %fixed.4, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.4)
  %half.5 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.4, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.5 = fsub <16 x float> %half.5, %dark
  %fixed.5 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.5, <16 x float> %gain, <16 x float> %offset.5)
  %clean.5 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.4, <16 x float> %fixed.5, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.5)
  %half.6 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.5, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.6 = fsub <16 x float> %half.6, %dark
  %fixed.6 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.6, <16 x float> %gain, <16 x float> %offset.6)
  %clean.6 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.5, <16 x float> %fixed.6, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.6)
  %half.7 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.6, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.7 = fsub <16 x float> %half.7, %dark
  %fixed.7 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.7, <16 x float> %gain, <16 x float> %offset.7)
  %clean.7 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.6, <16 x float> %fixed.7, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.7)

  ; Add up the first four powers of each pixel.
  %sum.0 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums, i32 0, i32 32, i32 1, i16 0, i32 undef)
  %added.0 = fadd <32 x float> %sum.0, %clean.7
  %sums.0 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums, <32 x float> %added.0, i32 0, i32 32, i32 1, i16 0, i32 undef, i1 true)
  %power.1 = fmul <32 x float> %clean.7, %clean.7
  %sum.1 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.0, i32 0, i32 32, i32 1, i16 128, i32 undef)
  %added.1 = fadd <32 x float> %sum.1, %power.1
  %sums.1 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums.0, <32 x float> %added.1, i32 0, i32 32, i32 1, i16 128, i32 undef, i1 true)
  %power.2 = fmul <32 x float> %power.1, %clean.7
  %sum.2 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.1, i32 0, i32 32, i32 1, i16 256, i32 undef)
  %added.2 = fadd <32 x float> %sum.2, %power.2
  %sums.2 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums.1, <32 x float> %added.2, i32 0, i32 32, i32 1, i16 256, i32 undef, i1 true)
  %power.3 = fmul <32 x float> %power.2, %clean.7
  %sum.3 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.2, i32 0, i32 32, i32 1, i16 384, i32 undef)
  %added.3 = fadd <32 x float> %sum.3, %power.3
  %sums.3 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums.2, <32 x float> %added.3, i32 0, i32 32, i32 1, i16 384, i32 undef, i1 true)
  %next = add i32 %at, 8
  %more = icmp slt i32 %next, %count
  br i1 %more, label %frame, label %done

done:
  %moment.0 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 0, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 0, <32 x float> %moment.0)
  %moment.1 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 128, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 8, <32 x float> %moment.1)
  %moment.2 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 256, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 16, <32 x float> %moment.2)
  %moment.3 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 384, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 24, <32 x float> %moment.3)
  %calibration = shufflevector <16 x float> %dark, <16 x float> %noise, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %report = fadd <32 x float> %calibration, %table
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 32, <32 x float> %report)
  ret void
}

declare <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float>, <32 x float>, i32, i32, i32, i16, i32, i1)
declare <128 x i8> @llvm.genx.oword.ld.v128i8(i32, i32, i32)
declare <16 x float> @llvm.fma.v16f32(<16 x float>, <16 x float>, <16 x float>)
declare <16 x float> @llvm.genx.oword.ld.v16f32(i32, i32, i32)
declare <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float>, i32, i32, i32, i16, i32)
declare <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.v16i16(<32 x float>, i32, i32, i32, <16 x i16>, i32)
declare <32 x float> @llvm.fma.v32f32(<32 x float>, <32 x float>, <32 x float>)
declare <32 x float> @llvm.genx.oword.ld.v32f32(i32, i32, i32)
declare <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float>, i32, i32, i32, i16, i32)
declare <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float>, <16 x float>, i32, i32, i32, i16, i32, <16 x i1>)
declare <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8>, i32, i32, i32, i16, i32)
declare <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8>, i32, i32, i32, i16, i32)
declare <8 x i16> @llvm.genx.oword.ld.v8i16(i32, i32, i32)
declare void @llvm.genx.oword.st.v32f32(i32, i32, <32 x float>)

attributes #0 = { "CMGenxMain" "target-cpu"="TGLLP" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32, i32)* @denoise, !"denoise", !1, i32 0, !2, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t", !"buffer_t", !"buffer_t", !""}
