; ------------------------------------------------
; OCL_asm49301935ecf017ca_1_simd16_entry_0001.visa.ll
; ------------------------------------------------
; Function Attrs: convergent nounwind
define spir_kernel void @trace(%struct.Node addrspace(1)* %nodes, <4 x float> addrspace(1)* %corners, <4 x float> addrspace(1)* %rays, <4 x float> addrspace(1)* %hits, <8 x i32> %r0, <8 x i32> %payloadHeader, <3 x i32> %enqueuedLocalSize, i16 %localIdX, i16 %localIdY, i16 %localIdZ, i8* %privateBase, i32 %bufferOffset, i32 %bufferOffset1, i32 %bufferOffset2, i32 %bufferOffset3) #0 !dbg !321 {
entry:
; BB0 :
  %0 = call i16 @llvm.genx.GenISA.simdLaneId()		; visa id: 2
  %1 = call i32 @llvm.genx.GenISA.simdSize()
  %2 = shl i32 %1, 7
  %3 = call i32 @llvm.genx.GenISA.hw.thread.id.alloca.i32()		; visa id: 4
  %4 = mul i32 %3, %2		; visa id: 14
  call void @llvm.genx.GenISA.CatchAllDebugLine(), !dbg !346		; visa id: 17
  %5 = extractelement <8 x i32> %payloadHeader, i32 0		; visa id: 18
  %6 = extractelement <3 x i32> %enqueuedLocalSize, i32 0		; visa id: 18
  %7 = extractelement <8 x i32> %r0, i32 1		; visa id: 18
  call void @llvm.dbg.value(metadata %struct.Node addrspace(1)* %nodes, metadata !347, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 19
  call void @llvm.dbg.value(metadata <4 x float> addrspace(1)* %corners, metadata !349, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 19
  call void @llvm.dbg.value(metadata <4 x float> addrspace(1)* %rays, metadata !350, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 19
  call void @llvm.dbg.value(metadata <4 x float> addrspace(1)* %hits, metadata !351, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 19
  %mul.i.i.i = mul i32 %6, %7, !dbg !352		; visa id: 20
  %localIdX5 = zext i16 %localIdX to i32, !dbg !352		; visa id: 21
  %add.i.i.i = add i32 %mul.i.i.i, %localIdX5, !dbg !352
  %add4.i.i.i = add i32 %add.i.i.i, %5, !dbg !352		; visa id: 22
  %mul = shl i32 %add4.i.i.i, 6, !dbg !353		; visa id: 23
  call void @llvm.dbg.value(metadata i32 %mul, metadata !354, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 25
  call void @llvm.dbg.value(metadata i32 0, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 25
  call void @llvm.dbg.value(metadata i32 0, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 25
  %mul2 = shl i32 %add4.i.i.i, 7, !dbg !358		; visa id: 26
  %8 = add i32 %mul2, %bufferOffset2, !dbg !361		; visa id: 27
  %9 = inttoptr i32 %8 to <3 x float> addrspace(131074)*, !dbg !361		; visa id: 28
  %10 = load <3 x float>, <3 x float> addrspace(131074)* %9, align 16, !dbg !361		; visa id: 28
  %11 = extractelement <3 x float> %10, i32 0, !dbg !362		; visa id: 31
  %12 = extractelement <3 x float> %10, i32 1, !dbg !362		; visa id: 31
  %13 = extractelement <3 x float> %10, i32 2, !dbg !362		; visa id: 31
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !367, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 32
  %14 = add i32 %mul2, 16, !dbg !373
  %15 = add i32 %14, %bufferOffset2, !dbg !373		; visa id: 33
  %16 = inttoptr i32 %15 to <3 x float> addrspace(131074)*, !dbg !373		; visa id: 34
  %17 = load <3 x float>, <3 x float> addrspace(131074)* %16, align 16, !dbg !373		; visa id: 34
  %18 = extractelement <3 x float> %17, i32 0, !dbg !373		; visa id: 36
  %19 = extractelement <3 x float> %17, i32 1, !dbg !373		; visa id: 36
  %20 = extractelement <3 x float> %17, i32 2, !dbg !373		; visa id: 36
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !374, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 37
  %div.i.i = fdiv float 1.000000e+00, %18, !dbg !375, !fpmath !376		; visa id: 38
  %div.i7.i = fdiv float 1.000000e+00, %19, !dbg !375, !fpmath !376		; visa id: 39
  %div.i8.i = fdiv float 1.000000e+00, %20, !dbg !375, !fpmath !376		; visa id: 40
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !377, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 42
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 42
  call void @llvm.dbg.value(metadata i32 1, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 42
  call void @llvm.dbg.value(metadata i32 1, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 42
  %21 = add i32 %mul2, 32, !dbg !361
  %22 = add i32 %21, %bufferOffset2, !dbg !361		; visa id: 43
  %23 = inttoptr i32 %22 to <3 x float> addrspace(131074)*, !dbg !361		; visa id: 44
  %24 = load <3 x float>, <3 x float> addrspace(131074)* %23, align 16, !dbg !361		; visa id: 44
  %25 = extractelement <3 x float> %24, i32 0, !dbg !362		; visa id: 47
  %26 = extractelement <3 x float> %24, i32 1, !dbg !362		; visa id: 47
  %27 = extractelement <3 x float> %24, i32 2, !dbg !362		; visa id: 47
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !367, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 48
  %28 = add i32 %mul2, 48, !dbg !373
  %29 = add i32 %28, %bufferOffset2, !dbg !373		; visa id: 49
  %30 = inttoptr i32 %29 to <3 x float> addrspace(131074)*, !dbg !373		; visa id: 50
  %31 = load <3 x float>, <3 x float> addrspace(131074)* %30, align 16, !dbg !373		; visa id: 50
  %32 = extractelement <3 x float> %31, i32 0, !dbg !373		; visa id: 52
  %33 = extractelement <3 x float> %31, i32 1, !dbg !373		; visa id: 52
  %34 = extractelement <3 x float> %31, i32 2, !dbg !373		; visa id: 52
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !374, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 53
  %div.i.i.1 = fdiv float 1.000000e+00, %32, !dbg !375, !fpmath !376		; visa id: 54
  %div.i7.i.1 = fdiv float 1.000000e+00, %33, !dbg !375, !fpmath !376		; visa id: 55
  %div.i8.i.1 = fdiv float 1.000000e+00, %34, !dbg !375, !fpmath !376		; visa id: 56
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !377, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 58
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 58
  call void @llvm.dbg.value(metadata i32 2, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 58
  call void @llvm.dbg.value(metadata i32 2, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 58
  %35 = add i32 %mul2, 64, !dbg !361
  %36 = add i32 %35, %bufferOffset2, !dbg !361		; visa id: 59
  %37 = inttoptr i32 %36 to <3 x float> addrspace(131074)*, !dbg !361		; visa id: 60
  %38 = load <3 x float>, <3 x float> addrspace(131074)* %37, align 16, !dbg !361		; visa id: 60
  %39 = extractelement <3 x float> %38, i32 0, !dbg !362		; visa id: 63
  %40 = extractelement <3 x float> %38, i32 1, !dbg !362		; visa id: 63
  %41 = extractelement <3 x float> %38, i32 2, !dbg !362		; visa id: 63
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !367, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 64
  %42 = add i32 %mul2, 80, !dbg !373
  %43 = add i32 %42, %bufferOffset2, !dbg !373		; visa id: 65
  %44 = inttoptr i32 %43 to <3 x float> addrspace(131074)*, !dbg !373		; visa id: 66
  %45 = load <3 x float>, <3 x float> addrspace(131074)* %44, align 16, !dbg !373		; visa id: 66
  %46 = extractelement <3 x float> %45, i32 0, !dbg !373		; visa id: 68
  %47 = extractelement <3 x float> %45, i32 1, !dbg !373		; visa id: 68
  %48 = extractelement <3 x float> %45, i32 2, !dbg !373		; visa id: 68
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !374, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 69
  %div.i.i.2 = fdiv float 1.000000e+00, %46, !dbg !375, !fpmath !376		; visa id: 70
  %div.i7.i.2 = fdiv float 1.000000e+00, %47, !dbg !375, !fpmath !376		; visa id: 71
  %div.i8.i.2 = fdiv float 1.000000e+00, %48, !dbg !375, !fpmath !376		; visa id: 72
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !377, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 74
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 74
  call void @llvm.dbg.value(metadata i32 3, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 74
  call void @llvm.dbg.value(metadata i32 3, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 74
  %49 = add i32 %mul2, 96, !dbg !361
  %50 = add i32 %49, %bufferOffset2, !dbg !361		; visa id: 75
  %51 = inttoptr i32 %50 to <3 x float> addrspace(131074)*, !dbg !361		; visa id: 76
  %52 = load <3 x float>, <3 x float> addrspace(131074)* %51, align 16, !dbg !361		; visa id: 76
  %53 = extractelement <3 x float> %52, i32 0, !dbg !362		; visa id: 79
  %54 = extractelement <3 x float> %52, i32 1, !dbg !362		; visa id: 79
  %55 = extractelement <3 x float> %52, i32 2, !dbg !362		; visa id: 79
  %56 = add i32 %mul2, 112, !dbg !373
  %57 = add i32 %56, %bufferOffset2, !dbg !373		; visa id: 80
  %58 = inttoptr i32 %57 to <3 x float> addrspace(131074)*, !dbg !373		; visa id: 81
  %59 = load <3 x float>, <3 x float> addrspace(131074)* %58, align 16, !dbg !373		; visa id: 81
  %60 = extractelement <3 x float> %59, i32 0, !dbg !373		; visa id: 83
  %61 = extractelement <3 x float> %59, i32 1, !dbg !373		; visa id: 83
  %62 = extractelement <3 x float> %59, i32 2, !dbg !373		; visa id: 83
  %div.i.i.3 = fdiv float 1.000000e+00, %60, !dbg !375, !fpmath !376		; visa id: 84
  %div.i7.i.3 = fdiv float 1.000000e+00, %61, !dbg !375, !fpmath !376		; visa id: 85
  %div.i8.i.3 = fdiv float 1.000000e+00, %62, !dbg !375, !fpmath !376		; visa id: 86
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 128)), !dbg !348		; visa id: 88
  call void @llvm.dbg.value(metadata i32 4, metadata !355, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !357		; visa id: 88
  %63 = zext i16 %0 to i32		; visa id: 88
  %64 = shl nuw nsw i32 %63, 7		; visa id: 89
  %65 = add i32 %4, %64		; visa id: 90
  %66 = ashr i32 %65, 31		; visa id: 91
  %67 = call { i32, i32 } @llvm.genx.GenISA.ptr.to.pair.p0i8(i8* %privateBase)
  %68 = extractvalue { i32, i32 } %67, 0		; visa id: 92
  %69 = extractvalue { i32, i32 } %67, 1		; visa id: 92
  %70 = call { i32, i32 } @llvm.genx.GenISA.add.pair(i32 %68, i32 %69, i32 %65, i32 %66)
  %71 = extractvalue { i32, i32 } %70, 0		; visa id: 94
  %72 = extractvalue { i32, i32 } %70, 1		; visa id: 94
  %73 = call i8* @llvm.genx.GenISA.pair.to.ptr.p0i8(i32 %71, i32 %72)		; visa id: 98
  call void @llvm.lifetime.start.p0i8(i64 128, i8* nonnull %73), !dbg !380		; visa id: 101
  call void @llvm.dbg.declare(metadata i64 undef, metadata !381, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !385, !StorageOffset !303		; visa id: 101
  call void @llvm.dbg.value(metadata i32 1, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 102
  %74 = call i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32 %71, i32 %72), !dbg !387		; visa id: 103
  store i32 0, i32* %74, align 4, !dbg !388		; visa id: 105
  call void @llvm.dbg.value(metadata i32 1, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 108
  br label %while.body, !dbg !389		; visa id: 138

while.body:                                       ; preds = %NodeBlock136.while.body_crit_edge, %entry
; BB1 :
  %best.sroa.17.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.17.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %best.sroa.12.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.12.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %best.sroa.7.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.7.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %best.sroa.0.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.0.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %depth.0149 = phi i32 [ 1, %entry ], [ %depth.1, %NodeBlock136.while.body_crit_edge ]
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.0, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 140
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.0, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 140
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.0, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 140
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.0, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 128)), !dbg !348		; visa id: 140
  call void @llvm.dbg.value(metadata i32 %depth.0149, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 140
  %dec = add nsw i32 %depth.0149, -1, !dbg !391		; visa id: 141
  call void @llvm.dbg.value(metadata i32 %dec, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 143
  %75 = shl i32 %depth.0149, 2, !dbg !392		; visa id: 144
  %76 = add i32 %75, -4, !dbg !392		; visa id: 145
  %77 = call { i32, i32 } @llvm.genx.GenISA.add.pair(i32 %71, i32 %72, i32 %76, i32 0), !dbg !392
  %78 = extractvalue { i32, i32 } %77, 0, !dbg !392		; visa id: 146
  %79 = extractvalue { i32, i32 } %77, 1, !dbg !392		; visa id: 146
  %80 = call i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32 %78, i32 %79), !dbg !392		; visa id: 150
  %81 = load i32, i32* %80, align 4, !dbg !392		; visa id: 152
  %82 = mul i32 %81, 48, !dbg !393		; visa id: 153
  %83 = add i32 %82, %bufferOffset, !dbg !393		; visa id: 154
  %84 = inttoptr i32 %83 to <3 x float> addrspace(131072)*, !dbg !393		; visa id: 155
  %85 = load <3 x float>, <3 x float> addrspace(131072)* %84, align 16, !dbg !393		; visa id: 155
  %86 = extractelement <3 x float> %85, i32 0, !dbg !393		; visa id: 157
  %87 = extractelement <3 x float> %85, i32 1, !dbg !393		; visa id: 157
  %88 = extractelement <3 x float> %85, i32 2, !dbg !393		; visa id: 157
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !395		; visa id: 158
  %89 = add i32 %83, 16, !dbg !393		; visa id: 159
  %90 = inttoptr i32 %89 to <3 x float> addrspace(131072)*, !dbg !393		; visa id: 160
  %91 = load <3 x float>, <3 x float> addrspace(131072)* %90, align 16, !dbg !393		; visa id: 160
  %92 = extractelement <3 x float> %91, i32 0, !dbg !393		; visa id: 162
  %93 = extractelement <3 x float> %91, i32 1, !dbg !393		; visa id: 162
  %94 = extractelement <3 x float> %91, i32 2, !dbg !393		; visa id: 162
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !395		; visa id: 163
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 32)), !dbg !395		; visa id: 163
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 288, 32)), !dbg !395		; visa id: 163
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 320, 32)), !dbg !395		; visa id: 163
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 352, 32)), !dbg !395		; visa id: 163
  call void @llvm.dbg.value(metadata i8 0, metadata !396, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !395		; visa id: 163
  call void @llvm.dbg.value(metadata i32 0, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 163
  call void @llvm.dbg.value(metadata i32 0, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 163
  call void @llvm.dbg.value(metadata i8 0, metadata !396, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !395		; visa id: 163
  %95 = fsub float %86, %11, !dbg !400		; visa id: 164
  %96 = fsub float %87, %12, !dbg !400		; visa id: 165
  %97 = fsub float %88, %13, !dbg !400		; visa id: 166
  %98 = fmul float %95, %div.i.i, !dbg !401		; visa id: 167
  %99 = fmul float %96, %div.i7.i, !dbg !401		; visa id: 168
  %100 = fmul float %97, %div.i8.i, !dbg !401		; visa id: 169
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 171
  %101 = fsub float %92, %11, !dbg !404		; visa id: 172
  %102 = fsub float %93, %12, !dbg !404		; visa id: 173
  %103 = fsub float %94, %13, !dbg !404		; visa id: 174
  %104 = fmul float %101, %div.i.i, !dbg !405		; visa id: 175
  %105 = fmul float %102, %div.i7.i, !dbg !405		; visa id: 176
  %106 = fmul float %103, %div.i8.i, !dbg !405		; visa id: 177
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 179
  %call.i.i20 = call float @llvm.minnum.f32(float %98, float %104), !dbg !407		; visa id: 180
  %call.i9.i21 = call float @llvm.minnum.f32(float %99, float %105), !dbg !407		; visa id: 181
  %call.i10.i22 = call float @llvm.minnum.f32(float %100, float %106), !dbg !407		; visa id: 182
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 184
  %call.i.i1123 = call float @llvm.maxnum.f32(float %98, float %104), !dbg !409		; visa id: 185
  %call.i9.i1324 = call float @llvm.maxnum.f32(float %99, float %105), !dbg !409		; visa id: 186
  %call.i10.i1525 = call float @llvm.maxnum.f32(float %100, float %106), !dbg !409		; visa id: 187
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 189
  %call.i26 = call float @llvm.maxnum.f32(float %call.i.i20, float %call.i9.i21), !dbg !411		; visa id: 190
  %call.i1727 = call float @llvm.maxnum.f32(float %call.i26, float %call.i10.i22), !dbg !412		; visa id: 191
  call void @llvm.dbg.value(metadata float %call.i1727, metadata !413, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 193
  %call.i1828 = call float @llvm.minnum.f32(float %call.i.i1123, float %call.i9.i1324), !dbg !414		; visa id: 194
  %call.i1929 = call float @llvm.minnum.f32(float %call.i1828, float %call.i10.i1525), !dbg !415		; visa id: 195
  %107 = extractelement <4 x float> %best.sroa.0.0, i32 0, !dbg !416		; visa id: 196
  %cmp90 = fcmp olt float %call.i1727, %107, !dbg !416
  %108 = sext i1 %cmp90 to i32, !dbg !416		; visa id: 197
  %109 = sub i32 0, %108, !dbg !416
  %cmp86 = fcmp ole float %call.i1727, %call.i1929, !dbg !417		; visa id: 198
  %110 = select i1 %cmp86, i32 %109, i32 0, !dbg !416		; visa id: 199
  call void @llvm.dbg.value(metadata i1 undef, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 201
  call void @llvm.dbg.value(metadata i32 1, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 201
  call void @llvm.dbg.value(metadata i32 1, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 201
  call void @llvm.dbg.value(metadata i1 undef, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 201
  %111 = fsub float %86, %25, !dbg !400		; visa id: 202
  %112 = fsub float %87, %26, !dbg !400		; visa id: 203
  %113 = fsub float %88, %27, !dbg !400		; visa id: 204
  %114 = fmul float %111, %div.i.i.1, !dbg !401		; visa id: 205
  %115 = fmul float %112, %div.i7.i.1, !dbg !401		; visa id: 206
  %116 = fmul float %113, %div.i8.i.1, !dbg !401		; visa id: 207
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 209
  %117 = fsub float %92, %25, !dbg !404		; visa id: 210
  %118 = fsub float %93, %26, !dbg !404		; visa id: 211
  %119 = fsub float %94, %27, !dbg !404		; visa id: 212
  %120 = fmul float %117, %div.i.i.1, !dbg !405		; visa id: 213
  %121 = fmul float %118, %div.i7.i.1, !dbg !405		; visa id: 214
  %122 = fmul float %119, %div.i8.i.1, !dbg !405		; visa id: 215
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 217
  %call.i.i20.1 = call float @llvm.minnum.f32(float %114, float %120), !dbg !407		; visa id: 218
  %call.i9.i21.1 = call float @llvm.minnum.f32(float %115, float %121), !dbg !407		; visa id: 219
  %call.i10.i22.1 = call float @llvm.minnum.f32(float %116, float %122), !dbg !407		; visa id: 220
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 222
  %call.i.i1123.1 = call float @llvm.maxnum.f32(float %114, float %120), !dbg !409		; visa id: 223
  %call.i9.i1324.1 = call float @llvm.maxnum.f32(float %115, float %121), !dbg !409		; visa id: 224
  %call.i10.i1525.1 = call float @llvm.maxnum.f32(float %116, float %122), !dbg !409		; visa id: 225
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 227
  %call.i26.1 = call float @llvm.maxnum.f32(float %call.i.i20.1, float %call.i9.i21.1), !dbg !411		; visa id: 228
  %call.i1727.1 = call float @llvm.maxnum.f32(float %call.i26.1, float %call.i10.i22.1), !dbg !412		; visa id: 229
  call void @llvm.dbg.value(metadata float %call.i1727.1, metadata !413, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 231
  %call.i1828.1 = call float @llvm.minnum.f32(float %call.i.i1123.1, float %call.i9.i1324.1), !dbg !414		; visa id: 232
  %call.i1929.1 = call float @llvm.minnum.f32(float %call.i1828.1, float %call.i10.i1525.1), !dbg !415		; visa id: 233
  %123 = extractelement <4 x float> %best.sroa.7.0, i32 0, !dbg !416		; visa id: 234
  %cmp90.1 = fcmp olt float %call.i1727.1, %123, !dbg !416
  %124 = sext i1 %cmp90.1 to i32, !dbg !416		; visa id: 235
  %125 = sub i32 0, %124, !dbg !416
  %cmp86.1 = fcmp ole float %call.i1727.1, %call.i1929.1, !dbg !417		; visa id: 236
  %126 = select i1 %cmp86.1, i32 %125, i32 0, !dbg !416		; visa id: 237
  %127 = trunc i32 %110 to i1, !dbg !416		; visa id: 238
  call void @llvm.dbg.value(metadata i1 %127, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 240
  call void @llvm.dbg.value(metadata i1 %127, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 240
  %128 = trunc i32 %126 to i1, !dbg !416		; visa id: 241
  %or.1184 = or i1 %127, %128, !dbg !418		; visa id: 242
  call void @llvm.dbg.value(metadata i1 %or.1184, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 244
  call void @llvm.dbg.value(metadata i32 2, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 244
  call void @llvm.dbg.value(metadata i32 2, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 244
  call void @llvm.dbg.value(metadata i1 %or.1184, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 244
  %129 = fsub float %86, %39, !dbg !400		; visa id: 245
  %130 = fsub float %87, %40, !dbg !400		; visa id: 246
  %131 = fsub float %88, %41, !dbg !400		; visa id: 247
  %132 = fmul float %129, %div.i.i.2, !dbg !401		; visa id: 248
  %133 = fmul float %130, %div.i7.i.2, !dbg !401		; visa id: 249
  %134 = fmul float %131, %div.i8.i.2, !dbg !401		; visa id: 250
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 252
  %135 = fsub float %92, %39, !dbg !404		; visa id: 253
  %136 = fsub float %93, %40, !dbg !404		; visa id: 254
  %137 = fsub float %94, %41, !dbg !404		; visa id: 255
  %138 = fmul float %135, %div.i.i.2, !dbg !405		; visa id: 256
  %139 = fmul float %136, %div.i7.i.2, !dbg !405		; visa id: 257
  %140 = fmul float %137, %div.i8.i.2, !dbg !405		; visa id: 258
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 260
  %call.i.i20.2 = call float @llvm.minnum.f32(float %132, float %138), !dbg !407		; visa id: 261
  %call.i9.i21.2 = call float @llvm.minnum.f32(float %133, float %139), !dbg !407		; visa id: 262
  %call.i10.i22.2 = call float @llvm.minnum.f32(float %134, float %140), !dbg !407		; visa id: 263
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 265
  %call.i.i1123.2 = call float @llvm.maxnum.f32(float %132, float %138), !dbg !409		; visa id: 266
  %call.i9.i1324.2 = call float @llvm.maxnum.f32(float %133, float %139), !dbg !409		; visa id: 267
  %call.i10.i1525.2 = call float @llvm.maxnum.f32(float %134, float %140), !dbg !409		; visa id: 268
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 270
  %call.i26.2 = call float @llvm.maxnum.f32(float %call.i.i20.2, float %call.i9.i21.2), !dbg !411		; visa id: 271
  %call.i1727.2 = call float @llvm.maxnum.f32(float %call.i26.2, float %call.i10.i22.2), !dbg !412		; visa id: 272
  call void @llvm.dbg.value(metadata float %call.i1727.2, metadata !413, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 274
  %call.i1828.2 = call float @llvm.minnum.f32(float %call.i.i1123.2, float %call.i9.i1324.2), !dbg !414		; visa id: 275
  %call.i1929.2 = call float @llvm.minnum.f32(float %call.i1828.2, float %call.i10.i1525.2), !dbg !415		; visa id: 276
  %141 = extractelement <4 x float> %best.sroa.12.0, i32 0, !dbg !416		; visa id: 277
  %cmp90.2 = fcmp olt float %call.i1727.2, %141, !dbg !416
  %142 = sext i1 %cmp90.2 to i32, !dbg !416		; visa id: 278
  %143 = sub i32 0, %142, !dbg !416
  %cmp86.2 = fcmp ole float %call.i1727.2, %call.i1929.2, !dbg !417		; visa id: 279
  %144 = select i1 %cmp86.2, i32 %143, i32 0, !dbg !416		; visa id: 280
  %145 = trunc i32 %144 to i1, !dbg !416		; visa id: 281
  %or.2185 = or i1 %or.1184, %145, !dbg !418		; visa id: 282
  call void @llvm.dbg.value(metadata i1 %or.2185, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 284
  call void @llvm.dbg.value(metadata i32 3, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 284
  call void @llvm.dbg.value(metadata i32 3, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 284
  call void @llvm.dbg.value(metadata i1 %or.2185, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 284
  %146 = fsub float %86, %53, !dbg !400		; visa id: 285
  %147 = fsub float %87, %54, !dbg !400		; visa id: 286
  %148 = fsub float %88, %55, !dbg !400		; visa id: 287
  %149 = fmul float %146, %div.i.i.3, !dbg !401		; visa id: 288
  %150 = fmul float %147, %div.i7.i.3, !dbg !401		; visa id: 289
  %151 = fmul float %148, %div.i8.i.3, !dbg !401		; visa id: 290
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 292
  %152 = fsub float %92, %53, !dbg !404		; visa id: 293
  %153 = fsub float %93, %54, !dbg !404		; visa id: 294
  %154 = fsub float %94, %55, !dbg !404		; visa id: 295
  %155 = fmul float %152, %div.i.i.3, !dbg !405		; visa id: 296
  %156 = fmul float %153, %div.i7.i.3, !dbg !405		; visa id: 297
  %157 = fmul float %154, %div.i8.i.3, !dbg !405		; visa id: 298
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 300
  %call.i.i20.3 = call float @llvm.minnum.f32(float %149, float %155), !dbg !407		; visa id: 301
  %call.i9.i21.3 = call float @llvm.minnum.f32(float %150, float %156), !dbg !407		; visa id: 302
  %call.i10.i22.3 = call float @llvm.minnum.f32(float %151, float %157), !dbg !407		; visa id: 303
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 305
  %call.i.i1123.3 = call float @llvm.maxnum.f32(float %149, float %155), !dbg !409		; visa id: 306
  %call.i9.i1324.3 = call float @llvm.maxnum.f32(float %150, float %156), !dbg !409		; visa id: 307
  %call.i10.i1525.3 = call float @llvm.maxnum.f32(float %151, float %157), !dbg !409		; visa id: 308
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 310
  %call.i26.3 = call float @llvm.maxnum.f32(float %call.i.i20.3, float %call.i9.i21.3), !dbg !411		; visa id: 311
  %call.i1727.3 = call float @llvm.maxnum.f32(float %call.i26.3, float %call.i10.i22.3), !dbg !412		; visa id: 312
  call void @llvm.dbg.value(metadata float %call.i1727.3, metadata !413, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !403		; visa id: 314
  %call.i1828.3 = call float @llvm.minnum.f32(float %call.i.i1123.3, float %call.i9.i1324.3), !dbg !414		; visa id: 315
  %call.i1929.3 = call float @llvm.minnum.f32(float %call.i1828.3, float %call.i10.i1525.3), !dbg !415		; visa id: 316
  %158 = extractelement <4 x float> %best.sroa.17.0, i32 0, !dbg !416		; visa id: 317
  %cmp90.3 = fcmp olt float %call.i1727.3, %158, !dbg !416
  %159 = sext i1 %cmp90.3 to i32, !dbg !416		; visa id: 318
  %160 = sub i32 0, %159, !dbg !416
  %cmp86.3 = fcmp ole float %call.i1727.3, %call.i1929.3, !dbg !417		; visa id: 319
  %161 = select i1 %cmp86.3, i32 %160, i32 0, !dbg !416		; visa id: 320
  %162 = trunc i32 %161 to i1, !dbg !416		; visa id: 321
  %or.3186 = or i1 %or.2185, %162, !dbg !418		; visa id: 322
  call void @llvm.dbg.value(metadata i1 %or.3186, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !395		; visa id: 324
  call void @llvm.dbg.value(metadata i32 4, metadata !398, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !399		; visa id: 324
  br i1 %or.3186, label %if.end, label %while.body.NodeBlock136_crit_edge, !dbg !419		; visa id: 325

while.body.NodeBlock136_crit_edge:                ; preds = %while.body
; BB2 :
  br label %NodeBlock136, !dbg !419		; visa id: 330

if.end:                                           ; preds = %while.body
; BB3 :
  %163 = add i32 %83, 32, !dbg !393		; visa id: 333
  %164 = inttoptr i32 %163 to <4 x i32> addrspace(131072)*, !dbg !393		; visa id: 334
  %165 = load <4 x i32>, <4 x i32> addrspace(131072)* %164, align 16, !dbg !393		; visa id: 334
  %166 = extractelement <4 x i32> %165, i32 3, !dbg !393		; visa id: 336
  call void @llvm.dbg.value(metadata i32 %166, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 352, 32)), !dbg !395		; visa id: 338
  %cmp98 = icmp eq i32 %166, 0, !dbg !420		; visa id: 339
  br i1 %cmp98, label %if.then100, label %for.cond112.preheader, !dbg !422		; visa id: 340

for.cond112.preheader:                            ; preds = %if.end
; BB4 :
  call void @llvm.dbg.value(metadata i32 undef, metadata !423, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !425		; visa id: 343
  %cmp116145 = icmp sgt i32 %166, 0, !dbg !426		; visa id: 344
  br i1 %cmp116145, label %for.cond112.preheader.for.body119_crit_edge, label %for.cond112.preheader.NodeBlock136_crit_edge, !dbg !428		; visa id: 345

for.cond112.preheader.NodeBlock136_crit_edge:     ; preds = %for.cond112.preheader
; BB5 :
  br label %NodeBlock136, !dbg !428		; visa id: 350

for.cond112.preheader.for.body119_crit_edge:      ; preds = %for.cond112.preheader
; BB6 :
  %167 = extractelement <4 x i32> %165, i32 2, !dbg !393		; visa id: 353
  call void @llvm.dbg.value(metadata i32 %167, metadata !423, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !425		; visa id: 355
  call void @llvm.dbg.value(metadata i32 %167, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 320, 32)), !dbg !395		; visa id: 355
  %add115 = add nsw i32 %167, %166, !dbg !429		; visa id: 356
  br label %for.body119, !dbg !428		; visa id: 357

for.body119:                                      ; preds = %for.inc254.3.for.body119_crit_edge, %for.cond112.preheader.for.body119_crit_edge
; BB7 :
  %best.sroa.17.1 = phi <4 x float> [ %best.sroa.17.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.17.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %best.sroa.12.1 = phi <4 x float> [ %best.sroa.12.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.12.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %best.sroa.7.1 = phi <4 x float> [ %best.sroa.7.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.7.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %best.sroa.0.1 = phi <4 x float> [ %best.sroa.0.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.0.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %t.0146 = phi i32 [ %inc259, %for.inc254.3.for.body119_crit_edge ], [ %167, %for.cond112.preheader.for.body119_crit_edge ]
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.1, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 359
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.1, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 359
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.1, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 359
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.1, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 128)), !dbg !348		; visa id: 359
  call void @llvm.dbg.value(metadata i32 %t.0146, metadata !423, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !425		; visa id: 359
  %168 = mul i32 %t.0146, 48, !dbg !430		; visa id: 360
  %169 = add i32 %168, %bufferOffset1, !dbg !430		; visa id: 361
  %170 = inttoptr i32 %169 to <3 x float> addrspace(131073)*, !dbg !430		; visa id: 362
  %171 = load <3 x float>, <3 x float> addrspace(131073)* %170, align 16, !dbg !430		; visa id: 362
  %172 = extractelement <3 x float> %171, i32 0, !dbg !430		; visa id: 364
  %173 = extractelement <3 x float> %171, i32 1, !dbg !430		; visa id: 364
  %174 = extractelement <3 x float> %171, i32 2, !dbg !430		; visa id: 364
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !432, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !433		; visa id: 365
  %175 = add i32 %168, 16, !dbg !434
  %176 = add i32 %175, %bufferOffset1, !dbg !434		; visa id: 366
  %177 = inttoptr i32 %176 to <3 x float> addrspace(131073)*, !dbg !434		; visa id: 367
  %178 = load <3 x float>, <3 x float> addrspace(131073)* %177, align 16, !dbg !434		; visa id: 367
  %179 = extractelement <3 x float> %178, i32 0, !dbg !434		; visa id: 369
  %180 = extractelement <3 x float> %178, i32 1, !dbg !434		; visa id: 369
  %181 = extractelement <3 x float> %178, i32 2, !dbg !434		; visa id: 369
  %182 = fsub float %179, %172, !dbg !435		; visa id: 369
  %183 = fsub float %180, %173, !dbg !435		; visa id: 370
  %184 = fsub float %181, %174, !dbg !435		; visa id: 371
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !436, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !433		; visa id: 373
  %185 = add i32 %168, 32, !dbg !437
  %186 = add i32 %185, %bufferOffset1, !dbg !437		; visa id: 374
  %187 = inttoptr i32 %186 to <3 x float> addrspace(131073)*, !dbg !437		; visa id: 375
  %188 = load <3 x float>, <3 x float> addrspace(131073)* %187, align 16, !dbg !437		; visa id: 375
  %189 = extractelement <3 x float> %188, i32 0, !dbg !437		; visa id: 377
  %190 = extractelement <3 x float> %188, i32 1, !dbg !437		; visa id: 377
  %191 = extractelement <3 x float> %188, i32 2, !dbg !437		; visa id: 377
  %192 = fsub float %189, %172, !dbg !438		; visa id: 377
  %193 = fsub float %190, %173, !dbg !438		; visa id: 378
  %194 = fsub float %191, %174, !dbg !438		; visa id: 379
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !439, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !433		; visa id: 381
  call void @llvm.dbg.value(metadata i32 0, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 381
  call void @llvm.dbg.value(metadata i32 0, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 381
  %195 = fsub float 0.000000e+00, %20, !dbg !443
  %mul.i = fmul float %193, %195, !dbg !443		; visa id: 382
  %196 = call float @llvm.fma.f32(float %19, float %194, float %mul.i) #8, !dbg !443		; visa id: 383
  %197 = fsub float 0.000000e+00, %18, !dbg !443
  %mul2.i = fmul float %194, %197, !dbg !443		; visa id: 384
  %198 = call float @llvm.fma.f32(float %20, float %192, float %mul2.i) #8, !dbg !443		; visa id: 385
  %199 = fsub float 0.000000e+00, %19, !dbg !443
  %mul5.i = fmul float %192, %199, !dbg !443		; visa id: 386
  %200 = call float @llvm.fma.f32(float %18, float %193, float %mul5.i) #8, !dbg !443		; visa id: 387
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 389
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 389
  %mul.i20 = fmul float %184, %200, !dbg !449		; visa id: 390
  %201 = call float @llvm.fma.f32(float %183, float %198, float %mul.i20) #8, !dbg !449		; visa id: 391
  %202 = call float @llvm.fma.f32(float %182, float %196, float %201) #8, !dbg !449		; visa id: 392
  call void @llvm.dbg.value(metadata float %202, metadata !450, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 394
  %203 = fsub float 0.000000e+00, %202, !dbg !451
  %cmp.i = fcmp oge float %202, 0.000000e+00, !dbg !451
  %cond.i = select i1 %cmp.i, float %202, float %203, !dbg !451
  %cmp181 = fcmp olt float %cond.i, 0x3E7AD7F2A0000000, !dbg !453		; visa id: 395
  br i1 %cmp181, label %for.body119.for.inc254_crit_edge, label %if.end184, !dbg !454		; visa id: 396

for.body119.for.inc254_crit_edge:                 ; preds = %for.body119
; BB:
  br label %for.inc254, !dbg !454

if.end184:                                        ; preds = %for.body119
; BB9 :
  %204 = fsub float %11, %172, !dbg !455		; visa id: 399
  %205 = fsub float %12, %173, !dbg !455		; visa id: 400
  %206 = fsub float %13, %174, !dbg !455		; visa id: 401
  %div.i = fdiv float 1.000000e+00, %202, !dbg !456, !fpmath !376		; visa id: 403
  call void @llvm.dbg.value(metadata float %div.i, metadata !457, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 405
  %mul.i22 = fmul float %206, %200, !dbg !458		; visa id: 406
  %207 = call float @llvm.fma.f32(float %205, float %198, float %mul.i22) #8, !dbg !458		; visa id: 407
  %208 = call float @llvm.fma.f32(float %204, float %196, float %207) #8, !dbg !458		; visa id: 408
  %mul193 = fmul float %208, %div.i, !dbg !459		; visa id: 409
  call void @llvm.dbg.value(metadata float %mul193, metadata !460, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 411
  %cmp194 = fcmp olt float %mul193, 0.000000e+00, !dbg !461
  %cmp196 = fcmp ogt float %mul193, 1.000000e+00		; visa id: 411
  %or.cond = or i1 %cmp194, %cmp196, !dbg !463		; visa id: 413
  br i1 %or.cond, label %if.end184.for.inc254_crit_edge, label %if.end199, !dbg !463		; visa id: 415

if.end184.for.inc254_crit_edge:                   ; preds = %if.end184
; BB:
  br label %for.inc254, !dbg !463

if.end199:                                        ; preds = %if.end184
; BB11 :
  %209 = fsub float 0.000000e+00, %206, !dbg !464
  %mul.i24 = fmul float %183, %209, !dbg !464		; visa id: 418
  %210 = call float @llvm.fma.f32(float %205, float %184, float %mul.i24) #8, !dbg !464		; visa id: 419
  %211 = fsub float 0.000000e+00, %204, !dbg !464
  %mul2.i26 = fmul float %184, %211, !dbg !464		; visa id: 420
  %212 = call float @llvm.fma.f32(float %206, float %182, float %mul2.i26) #8, !dbg !464		; visa id: 421
  %213 = fsub float 0.000000e+00, %205, !dbg !464
  %mul5.i28 = fmul float %182, %213, !dbg !464		; visa id: 422
  %214 = call float @llvm.fma.f32(float %204, float %183, float %mul5.i28) #8, !dbg !464		; visa id: 423
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 425
  %mul.i29 = fmul float %20, %214, !dbg !466		; visa id: 426
  %215 = call float @llvm.fma.f32(float %19, float %212, float %mul.i29) #8, !dbg !466		; visa id: 427
  %216 = call float @llvm.fma.f32(float %18, float %210, float %215) #8, !dbg !466		; visa id: 428
  %mul218 = fmul float %216, %div.i, !dbg !467		; visa id: 429
  call void @llvm.dbg.value(metadata float %mul218, metadata !468, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 431
  %mul.i30 = fmul float %194, %214, !dbg !469		; visa id: 432
  %217 = call float @llvm.fma.f32(float %193, float %212, float %mul.i30) #8, !dbg !469		; visa id: 433
  %218 = call float @llvm.fma.f32(float %192, float %210, float %217) #8, !dbg !469		; visa id: 434
  %mul227 = fmul float %218, %div.i, !dbg !470		; visa id: 435
  call void @llvm.dbg.value(metadata float %mul227, metadata !471, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 437
  %add230 = fadd float %mul193, %mul218		; visa id: 437
  %cmp231 = fcmp ole float %add230, 1.000000e+00
  %219 = sext i1 %cmp231 to i32, !dbg !472		; visa id: 439
  %220 = sub i32 0, %219, !dbg !472
  %cmp228 = fcmp oge float %mul218, 0.000000e+00, !dbg !474		; visa id: 440
  %221 = select i1 %cmp228, i32 %220, i32 0, !dbg !472		; visa id: 441
  %cmp234 = fcmp ogt float %mul227, 0.000000e+00
  %222 = sext i1 %cmp234 to i32, !dbg !472		; visa id: 442
  %223 = sub i32 0, %222, !dbg !472
  %224 = trunc i32 %221 to i1, !dbg !472		; visa id: 443
  %225 = select i1 %224, i32 %223, i32 0, !dbg !472		; visa id: 444
  %226 = extractelement <4 x float> %best.sroa.0.1, i32 0		; visa id: 445
  %cmp239 = fcmp olt float %mul227, %226
  %227 = sext i1 %cmp239 to i32, !dbg !472		; visa id: 446
  %228 = sub i32 0, %227, !dbg !472
  %229 = trunc i32 %225 to i1, !dbg !472		; visa id: 447
  %230 = select i1 %229, i32 %228, i32 0, !dbg !472		; visa id: 448
  %231 = trunc i32 %230 to i1, !dbg !472		; visa id: 449
  br i1 %231, label %if.then241, label %if.end199.for.inc254_crit_edge, !dbg !472		; visa id: 450

if.end199.for.inc254_crit_edge:                   ; preds = %if.end199
; BB:
  br label %for.inc254, !dbg !472

if.then241:                                       ; preds = %if.end199
; BB13 :
  %conv245 = sitofp i32 %t.0146 to float, !dbg !475		; visa id: 453
  %assembled.vect127 = insertelement <4 x float> undef, float %mul227, i32 0, !dbg !476		; visa id: 454
  %assembled.vect128 = insertelement <4 x float> %assembled.vect127, float %mul193, i32 1, !dbg !476		; visa id: 455
  %assembled.vect129 = insertelement <4 x float> %assembled.vect128, float %mul218, i32 2, !dbg !476		; visa id: 456
  %assembled.vect130 = insertelement <4 x float> %assembled.vect129, float %conv245, i32 3, !dbg !476		; visa id: 457
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 459
  br label %for.inc254, !dbg !477		; visa id: 460

for.inc254:                                       ; preds = %if.end199.for.inc254_crit_edge, %if.end184.for.inc254_crit_edge, %for.body119.for.inc254_crit_edge, %if.then241
; BB14 :
  %best.sroa.0.2 = phi <4 x float> [ %assembled.vect130, %if.then241 ], [ %best.sroa.0.1, %for.body119.for.inc254_crit_edge ], [ %best.sroa.0.1, %if.end184.for.inc254_crit_edge ], [ %best.sroa.0.1, %if.end199.for.inc254_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.2, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 462
  call void @llvm.dbg.value(metadata i32 1, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 462
  call void @llvm.dbg.value(metadata i32 1, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 462
  %232 = fsub float 0.000000e+00, %34, !dbg !443
  %mul.i.1 = fmul float %193, %232, !dbg !443		; visa id: 463
  %233 = call float @llvm.fma.f32(float %33, float %194, float %mul.i.1) #8, !dbg !443		; visa id: 464
  %234 = fsub float 0.000000e+00, %32, !dbg !443
  %mul2.i.1 = fmul float %194, %234, !dbg !443		; visa id: 465
  %235 = call float @llvm.fma.f32(float %34, float %192, float %mul2.i.1) #8, !dbg !443		; visa id: 466
  %236 = fsub float 0.000000e+00, %33, !dbg !443
  %mul5.i.1 = fmul float %192, %236, !dbg !443		; visa id: 467
  %237 = call float @llvm.fma.f32(float %32, float %193, float %mul5.i.1) #8, !dbg !443		; visa id: 468
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 470
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 470
  %mul.i20.1 = fmul float %184, %237, !dbg !449		; visa id: 471
  %238 = call float @llvm.fma.f32(float %183, float %235, float %mul.i20.1) #8, !dbg !449		; visa id: 472
  %239 = call float @llvm.fma.f32(float %182, float %233, float %238) #8, !dbg !449		; visa id: 473
  call void @llvm.dbg.value(metadata float %239, metadata !450, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 475
  %240 = fsub float 0.000000e+00, %239, !dbg !451
  %cmp.i.1 = fcmp oge float %239, 0.000000e+00, !dbg !451
  %cond.i.1 = select i1 %cmp.i.1, float %239, float %240, !dbg !451
  %cmp181.1 = fcmp olt float %cond.i.1, 0x3E7AD7F2A0000000, !dbg !453		; visa id: 476
  br i1 %cmp181.1, label %for.inc254.for.inc254.1_crit_edge, label %if.end184.1, !dbg !454		; visa id: 477

for.inc254.for.inc254.1_crit_edge:                ; preds = %for.inc254
; BB:
  br label %for.inc254.1, !dbg !454

if.end184.1:                                      ; preds = %for.inc254
; BB16 :
  %241 = fsub float %25, %172, !dbg !455		; visa id: 480
  %242 = fsub float %26, %173, !dbg !455		; visa id: 481
  %243 = fsub float %27, %174, !dbg !455		; visa id: 482
  %div.i.1 = fdiv float 1.000000e+00, %239, !dbg !456, !fpmath !376		; visa id: 484
  call void @llvm.dbg.value(metadata float %div.i.1, metadata !457, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 486
  %mul.i22.1 = fmul float %243, %237, !dbg !458		; visa id: 487
  %244 = call float @llvm.fma.f32(float %242, float %235, float %mul.i22.1) #8, !dbg !458		; visa id: 488
  %245 = call float @llvm.fma.f32(float %241, float %233, float %244) #8, !dbg !458		; visa id: 489
  %mul193.1 = fmul float %245, %div.i.1, !dbg !459		; visa id: 490
  call void @llvm.dbg.value(metadata float %mul193.1, metadata !460, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 492
  %cmp194.1 = fcmp olt float %mul193.1, 0.000000e+00, !dbg !461
  %cmp196.1 = fcmp ogt float %mul193.1, 1.000000e+00		; visa id: 492
  %or.cond.1 = or i1 %cmp194.1, %cmp196.1, !dbg !463		; visa id: 494
  br i1 %or.cond.1, label %if.end184.1.for.inc254.1_crit_edge, label %if.end199.1, !dbg !463		; visa id: 496

if.end184.1.for.inc254.1_crit_edge:               ; preds = %if.end184.1
; BB:
  br label %for.inc254.1, !dbg !463

if.end199.1:                                      ; preds = %if.end184.1
; BB18 :
  %246 = fsub float 0.000000e+00, %243, !dbg !464
  %mul.i24.1 = fmul float %183, %246, !dbg !464		; visa id: 499
  %247 = call float @llvm.fma.f32(float %242, float %184, float %mul.i24.1) #8, !dbg !464		; visa id: 500
  %248 = fsub float 0.000000e+00, %241, !dbg !464
  %mul2.i26.1 = fmul float %184, %248, !dbg !464		; visa id: 501
  %249 = call float @llvm.fma.f32(float %243, float %182, float %mul2.i26.1) #8, !dbg !464		; visa id: 502
  %250 = fsub float 0.000000e+00, %242, !dbg !464
  %mul5.i28.1 = fmul float %182, %250, !dbg !464		; visa id: 503
  %251 = call float @llvm.fma.f32(float %241, float %183, float %mul5.i28.1) #8, !dbg !464		; visa id: 504
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 506
  %mul.i29.1 = fmul float %34, %251, !dbg !466		; visa id: 507
  %252 = call float @llvm.fma.f32(float %33, float %249, float %mul.i29.1) #8, !dbg !466		; visa id: 508
  %253 = call float @llvm.fma.f32(float %32, float %247, float %252) #8, !dbg !466		; visa id: 509
  %mul218.1 = fmul float %253, %div.i.1, !dbg !467		; visa id: 510
  call void @llvm.dbg.value(metadata float %mul218.1, metadata !468, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 512
  %mul.i30.1 = fmul float %194, %251, !dbg !469		; visa id: 513
  %254 = call float @llvm.fma.f32(float %193, float %249, float %mul.i30.1) #8, !dbg !469		; visa id: 514
  %255 = call float @llvm.fma.f32(float %192, float %247, float %254) #8, !dbg !469		; visa id: 515
  %mul227.1 = fmul float %255, %div.i.1, !dbg !470		; visa id: 516
  call void @llvm.dbg.value(metadata float %mul227.1, metadata !471, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 518
  %add230.1 = fadd float %mul193.1, %mul218.1		; visa id: 518
  %cmp231.1 = fcmp ole float %add230.1, 1.000000e+00
  %256 = sext i1 %cmp231.1 to i32, !dbg !472		; visa id: 520
  %257 = sub i32 0, %256, !dbg !472
  %cmp228.1 = fcmp oge float %mul218.1, 0.000000e+00, !dbg !474		; visa id: 521
  %258 = select i1 %cmp228.1, i32 %257, i32 0, !dbg !472		; visa id: 522
  %cmp234.1 = fcmp ogt float %mul227.1, 0.000000e+00
  %259 = sext i1 %cmp234.1 to i32, !dbg !472		; visa id: 523
  %260 = sub i32 0, %259, !dbg !472
  %261 = trunc i32 %258 to i1, !dbg !472		; visa id: 524
  %262 = select i1 %261, i32 %260, i32 0, !dbg !472		; visa id: 525
  %263 = extractelement <4 x float> %best.sroa.7.1, i32 0		; visa id: 526
  %cmp239.1 = fcmp olt float %mul227.1, %263
  %264 = sext i1 %cmp239.1 to i32, !dbg !472		; visa id: 527
  %265 = sub i32 0, %264, !dbg !472
  %266 = trunc i32 %262 to i1, !dbg !472		; visa id: 528
  %267 = select i1 %266, i32 %265, i32 0, !dbg !472		; visa id: 529
  %268 = trunc i32 %267 to i1, !dbg !472		; visa id: 530
  br i1 %268, label %if.then241.1, label %if.end199.1.for.inc254.1_crit_edge, !dbg !472		; visa id: 531

if.end199.1.for.inc254.1_crit_edge:               ; preds = %if.end199.1
; BB:
  br label %for.inc254.1, !dbg !472

if.then241.1:                                     ; preds = %if.end199.1
; BB20 :
  %conv245.1 = sitofp i32 %t.0146 to float, !dbg !475		; visa id: 534
  %assembled.vect127.1 = insertelement <4 x float> undef, float %mul227.1, i32 0, !dbg !476		; visa id: 535
  %assembled.vect128.1 = insertelement <4 x float> %assembled.vect127.1, float %mul193.1, i32 1, !dbg !476		; visa id: 536
  %assembled.vect129.1 = insertelement <4 x float> %assembled.vect128.1, float %mul218.1, i32 2, !dbg !476		; visa id: 537
  %assembled.vect130.1 = insertelement <4 x float> %assembled.vect129.1, float %conv245.1, i32 3, !dbg !476		; visa id: 538
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130.1, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 540
  br label %for.inc254.1, !dbg !477		; visa id: 541

for.inc254.1:                                     ; preds = %if.end199.1.for.inc254.1_crit_edge, %if.end184.1.for.inc254.1_crit_edge, %for.inc254.for.inc254.1_crit_edge, %if.then241.1
; BB21 :
  %best.sroa.7.2 = phi <4 x float> [ %assembled.vect130.1, %if.then241.1 ], [ %best.sroa.7.1, %if.end199.1.for.inc254.1_crit_edge ], [ %best.sroa.7.1, %if.end184.1.for.inc254.1_crit_edge ], [ %best.sroa.7.1, %for.inc254.for.inc254.1_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.2, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 543
  call void @llvm.dbg.value(metadata i32 2, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 543
  call void @llvm.dbg.value(metadata i32 2, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 543
  %269 = fsub float 0.000000e+00, %48, !dbg !443
  %mul.i.2 = fmul float %193, %269, !dbg !443		; visa id: 544
  %270 = call float @llvm.fma.f32(float %47, float %194, float %mul.i.2) #8, !dbg !443		; visa id: 545
  %271 = fsub float 0.000000e+00, %46, !dbg !443
  %mul2.i.2 = fmul float %194, %271, !dbg !443		; visa id: 546
  %272 = call float @llvm.fma.f32(float %48, float %192, float %mul2.i.2) #8, !dbg !443		; visa id: 547
  %273 = fsub float 0.000000e+00, %47, !dbg !443
  %mul5.i.2 = fmul float %192, %273, !dbg !443		; visa id: 548
  %274 = call float @llvm.fma.f32(float %46, float %193, float %mul5.i.2) #8, !dbg !443		; visa id: 549
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 551
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 551
  %mul.i20.2 = fmul float %184, %274, !dbg !449		; visa id: 552
  %275 = call float @llvm.fma.f32(float %183, float %272, float %mul.i20.2) #8, !dbg !449		; visa id: 553
  %276 = call float @llvm.fma.f32(float %182, float %270, float %275) #8, !dbg !449		; visa id: 554
  call void @llvm.dbg.value(metadata float %276, metadata !450, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 556
  %277 = fsub float 0.000000e+00, %276, !dbg !451
  %cmp.i.2 = fcmp oge float %276, 0.000000e+00, !dbg !451
  %cond.i.2 = select i1 %cmp.i.2, float %276, float %277, !dbg !451
  %cmp181.2 = fcmp olt float %cond.i.2, 0x3E7AD7F2A0000000, !dbg !453		; visa id: 557
  br i1 %cmp181.2, label %for.inc254.1.for.inc254.2_crit_edge, label %if.end184.2, !dbg !454		; visa id: 558

for.inc254.1.for.inc254.2_crit_edge:              ; preds = %for.inc254.1
; BB:
  br label %for.inc254.2, !dbg !454

if.end184.2:                                      ; preds = %for.inc254.1
; BB23 :
  %278 = fsub float %39, %172, !dbg !455		; visa id: 561
  %279 = fsub float %40, %173, !dbg !455		; visa id: 562
  %280 = fsub float %41, %174, !dbg !455		; visa id: 563
  %div.i.2 = fdiv float 1.000000e+00, %276, !dbg !456, !fpmath !376		; visa id: 565
  call void @llvm.dbg.value(metadata float %div.i.2, metadata !457, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 567
  %mul.i22.2 = fmul float %280, %274, !dbg !458		; visa id: 568
  %281 = call float @llvm.fma.f32(float %279, float %272, float %mul.i22.2) #8, !dbg !458		; visa id: 569
  %282 = call float @llvm.fma.f32(float %278, float %270, float %281) #8, !dbg !458		; visa id: 570
  %mul193.2 = fmul float %282, %div.i.2, !dbg !459		; visa id: 571
  call void @llvm.dbg.value(metadata float %mul193.2, metadata !460, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 573
  %cmp194.2 = fcmp olt float %mul193.2, 0.000000e+00, !dbg !461
  %cmp196.2 = fcmp ogt float %mul193.2, 1.000000e+00		; visa id: 573
  %or.cond.2 = or i1 %cmp194.2, %cmp196.2, !dbg !463		; visa id: 575
  br i1 %or.cond.2, label %if.end184.2.for.inc254.2_crit_edge, label %if.end199.2, !dbg !463		; visa id: 577

if.end184.2.for.inc254.2_crit_edge:               ; preds = %if.end184.2
; BB:
  br label %for.inc254.2, !dbg !463

if.end199.2:                                      ; preds = %if.end184.2
; BB25 :
  %283 = fsub float 0.000000e+00, %280, !dbg !464
  %mul.i24.2 = fmul float %183, %283, !dbg !464		; visa id: 580
  %284 = call float @llvm.fma.f32(float %279, float %184, float %mul.i24.2) #8, !dbg !464		; visa id: 581
  %285 = fsub float 0.000000e+00, %278, !dbg !464
  %mul2.i26.2 = fmul float %184, %285, !dbg !464		; visa id: 582
  %286 = call float @llvm.fma.f32(float %280, float %182, float %mul2.i26.2) #8, !dbg !464		; visa id: 583
  %287 = fsub float 0.000000e+00, %279, !dbg !464
  %mul5.i28.2 = fmul float %182, %287, !dbg !464		; visa id: 584
  %288 = call float @llvm.fma.f32(float %278, float %183, float %mul5.i28.2) #8, !dbg !464		; visa id: 585
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 587
  %mul.i29.2 = fmul float %48, %288, !dbg !466		; visa id: 588
  %289 = call float @llvm.fma.f32(float %47, float %286, float %mul.i29.2) #8, !dbg !466		; visa id: 589
  %290 = call float @llvm.fma.f32(float %46, float %284, float %289) #8, !dbg !466		; visa id: 590
  %mul218.2 = fmul float %290, %div.i.2, !dbg !467		; visa id: 591
  call void @llvm.dbg.value(metadata float %mul218.2, metadata !468, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 593
  %mul.i30.2 = fmul float %194, %288, !dbg !469		; visa id: 594
  %291 = call float @llvm.fma.f32(float %193, float %286, float %mul.i30.2) #8, !dbg !469		; visa id: 595
  %292 = call float @llvm.fma.f32(float %192, float %284, float %291) #8, !dbg !469		; visa id: 596
  %mul227.2 = fmul float %292, %div.i.2, !dbg !470		; visa id: 597
  call void @llvm.dbg.value(metadata float %mul227.2, metadata !471, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 599
  %add230.2 = fadd float %mul193.2, %mul218.2		; visa id: 599
  %cmp231.2 = fcmp ole float %add230.2, 1.000000e+00
  %293 = sext i1 %cmp231.2 to i32, !dbg !472		; visa id: 601
  %294 = sub i32 0, %293, !dbg !472
  %cmp228.2 = fcmp oge float %mul218.2, 0.000000e+00, !dbg !474		; visa id: 602
  %295 = select i1 %cmp228.2, i32 %294, i32 0, !dbg !472		; visa id: 603
  %cmp234.2 = fcmp ogt float %mul227.2, 0.000000e+00
  %296 = sext i1 %cmp234.2 to i32, !dbg !472		; visa id: 604
  %297 = sub i32 0, %296, !dbg !472
  %298 = trunc i32 %295 to i1, !dbg !472		; visa id: 605
  %299 = select i1 %298, i32 %297, i32 0, !dbg !472		; visa id: 606
  %300 = extractelement <4 x float> %best.sroa.12.1, i32 0		; visa id: 607
  %cmp239.2 = fcmp olt float %mul227.2, %300
  %301 = sext i1 %cmp239.2 to i32, !dbg !472		; visa id: 608
  %302 = sub i32 0, %301, !dbg !472
  %303 = trunc i32 %299 to i1, !dbg !472		; visa id: 609
  %304 = select i1 %303, i32 %302, i32 0, !dbg !472		; visa id: 610
  %305 = trunc i32 %304 to i1, !dbg !472		; visa id: 611
  br i1 %305, label %if.then241.2, label %if.end199.2.for.inc254.2_crit_edge, !dbg !472		; visa id: 612

if.end199.2.for.inc254.2_crit_edge:               ; preds = %if.end199.2
; BB:
  br label %for.inc254.2, !dbg !472

if.then241.2:                                     ; preds = %if.end199.2
; BB27 :
  %conv245.2 = sitofp i32 %t.0146 to float, !dbg !475		; visa id: 615
  %assembled.vect127.2 = insertelement <4 x float> undef, float %mul227.2, i32 0, !dbg !476		; visa id: 616
  %assembled.vect128.2 = insertelement <4 x float> %assembled.vect127.2, float %mul193.2, i32 1, !dbg !476		; visa id: 617
  %assembled.vect129.2 = insertelement <4 x float> %assembled.vect128.2, float %mul218.2, i32 2, !dbg !476		; visa id: 618
  %assembled.vect130.2 = insertelement <4 x float> %assembled.vect129.2, float %conv245.2, i32 3, !dbg !476		; visa id: 619
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130.2, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 621
  br label %for.inc254.2, !dbg !477		; visa id: 622

for.inc254.2:                                     ; preds = %if.end199.2.for.inc254.2_crit_edge, %if.end184.2.for.inc254.2_crit_edge, %for.inc254.1.for.inc254.2_crit_edge, %if.then241.2
; BB28 :
  %best.sroa.12.2 = phi <4 x float> [ %assembled.vect130.2, %if.then241.2 ], [ %best.sroa.12.1, %if.end199.2.for.inc254.2_crit_edge ], [ %best.sroa.12.1, %if.end184.2.for.inc254.2_crit_edge ], [ %best.sroa.12.1, %for.inc254.1.for.inc254.2_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.2, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 624
  call void @llvm.dbg.value(metadata i32 3, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 624
  call void @llvm.dbg.value(metadata i32 3, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 624
  %306 = fsub float 0.000000e+00, %62, !dbg !443
  %mul.i.3 = fmul float %193, %306, !dbg !443		; visa id: 625
  %307 = call float @llvm.fma.f32(float %61, float %194, float %mul.i.3) #8, !dbg !443		; visa id: 626
  %308 = fsub float 0.000000e+00, %60, !dbg !443
  %mul2.i.3 = fmul float %194, %308, !dbg !443		; visa id: 627
  %309 = call float @llvm.fma.f32(float %62, float %192, float %mul2.i.3) #8, !dbg !443		; visa id: 628
  %310 = fsub float 0.000000e+00, %61, !dbg !443
  %mul5.i.3 = fmul float %192, %310, !dbg !443		; visa id: 629
  %311 = call float @llvm.fma.f32(float %60, float %193, float %mul5.i.3) #8, !dbg !443		; visa id: 630
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 632
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 632
  %mul.i20.3 = fmul float %184, %311, !dbg !449		; visa id: 633
  %312 = call float @llvm.fma.f32(float %183, float %309, float %mul.i20.3) #8, !dbg !449		; visa id: 634
  %313 = call float @llvm.fma.f32(float %182, float %307, float %312) #8, !dbg !449		; visa id: 635
  call void @llvm.dbg.value(metadata float %313, metadata !450, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 637
  %314 = fsub float 0.000000e+00, %313, !dbg !451
  %cmp.i.3 = fcmp oge float %313, 0.000000e+00, !dbg !451
  %cond.i.3 = select i1 %cmp.i.3, float %313, float %314, !dbg !451
  %cmp181.3 = fcmp olt float %cond.i.3, 0x3E7AD7F2A0000000, !dbg !453		; visa id: 638
  br i1 %cmp181.3, label %for.inc254.2.for.inc254.3_crit_edge, label %if.end184.3, !dbg !454		; visa id: 639

for.inc254.2.for.inc254.3_crit_edge:              ; preds = %for.inc254.2
; BB:
  br label %for.inc254.3, !dbg !454

if.end184.3:                                      ; preds = %for.inc254.2
; BB30 :
  %315 = fsub float %53, %172, !dbg !455		; visa id: 642
  %316 = fsub float %54, %173, !dbg !455		; visa id: 643
  %317 = fsub float %55, %174, !dbg !455		; visa id: 644
  %div.i.3 = fdiv float 1.000000e+00, %313, !dbg !456, !fpmath !376		; visa id: 646
  call void @llvm.dbg.value(metadata float %div.i.3, metadata !457, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 648
  %mul.i22.3 = fmul float %317, %311, !dbg !458		; visa id: 649
  %318 = call float @llvm.fma.f32(float %316, float %309, float %mul.i22.3) #8, !dbg !458		; visa id: 650
  %319 = call float @llvm.fma.f32(float %315, float %307, float %318) #8, !dbg !458		; visa id: 651
  %mul193.3 = fmul float %319, %div.i.3, !dbg !459		; visa id: 652
  call void @llvm.dbg.value(metadata float %mul193.3, metadata !460, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 654
  %cmp194.3 = fcmp olt float %mul193.3, 0.000000e+00, !dbg !461
  %cmp196.3 = fcmp ogt float %mul193.3, 1.000000e+00		; visa id: 654
  %or.cond.3 = or i1 %cmp194.3, %cmp196.3, !dbg !463		; visa id: 656
  br i1 %or.cond.3, label %if.end184.3.for.inc254.3_crit_edge, label %if.end199.3, !dbg !463		; visa id: 658

if.end184.3.for.inc254.3_crit_edge:               ; preds = %if.end184.3
; BB:
  br label %for.inc254.3, !dbg !463

if.end199.3:                                      ; preds = %if.end184.3
; BB32 :
  %320 = fsub float 0.000000e+00, %317, !dbg !464
  %mul.i24.3 = fmul float %183, %320, !dbg !464		; visa id: 661
  %321 = call float @llvm.fma.f32(float %316, float %184, float %mul.i24.3) #8, !dbg !464		; visa id: 662
  %322 = fsub float 0.000000e+00, %315, !dbg !464
  %mul2.i26.3 = fmul float %184, %322, !dbg !464		; visa id: 663
  %323 = call float @llvm.fma.f32(float %317, float %182, float %mul2.i26.3) #8, !dbg !464		; visa id: 664
  %324 = fsub float 0.000000e+00, %316, !dbg !464
  %mul5.i28.3 = fmul float %182, %324, !dbg !464		; visa id: 665
  %325 = call float @llvm.fma.f32(float %315, float %183, float %mul5.i28.3) #8, !dbg !464		; visa id: 666
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 668
  %mul.i29.3 = fmul float %62, %325, !dbg !466		; visa id: 669
  %326 = call float @llvm.fma.f32(float %61, float %323, float %mul.i29.3) #8, !dbg !466		; visa id: 670
  %327 = call float @llvm.fma.f32(float %60, float %321, float %326) #8, !dbg !466		; visa id: 671
  %mul218.3 = fmul float %327, %div.i.3, !dbg !467		; visa id: 672
  call void @llvm.dbg.value(metadata float %mul218.3, metadata !468, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 674
  %mul.i30.3 = fmul float %194, %325, !dbg !469		; visa id: 675
  %328 = call float @llvm.fma.f32(float %193, float %323, float %mul.i30.3) #8, !dbg !469		; visa id: 676
  %329 = call float @llvm.fma.f32(float %192, float %321, float %328) #8, !dbg !469		; visa id: 677
  %mul227.3 = fmul float %329, %div.i.3, !dbg !470		; visa id: 678
  call void @llvm.dbg.value(metadata float %mul227.3, metadata !471, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !447		; visa id: 680
  %add230.3 = fadd float %mul193.3, %mul218.3		; visa id: 680
  %cmp231.3 = fcmp ole float %add230.3, 1.000000e+00
  %330 = sext i1 %cmp231.3 to i32, !dbg !472		; visa id: 682
  %331 = sub i32 0, %330, !dbg !472
  %cmp228.3 = fcmp oge float %mul218.3, 0.000000e+00, !dbg !474		; visa id: 683
  %332 = select i1 %cmp228.3, i32 %331, i32 0, !dbg !472		; visa id: 684
  %cmp234.3 = fcmp ogt float %mul227.3, 0.000000e+00
  %333 = sext i1 %cmp234.3 to i32, !dbg !472		; visa id: 685
  %334 = sub i32 0, %333, !dbg !472
  %335 = trunc i32 %332 to i1, !dbg !472		; visa id: 686
  %336 = select i1 %335, i32 %334, i32 0, !dbg !472		; visa id: 687
  %337 = extractelement <4 x float> %best.sroa.17.1, i32 0		; visa id: 688
  %cmp239.3 = fcmp olt float %mul227.3, %337
  %338 = sext i1 %cmp239.3 to i32, !dbg !472		; visa id: 689
  %339 = sub i32 0, %338, !dbg !472
  %340 = trunc i32 %336 to i1, !dbg !472		; visa id: 690
  %341 = select i1 %340, i32 %339, i32 0, !dbg !472		; visa id: 691
  %342 = trunc i32 %341 to i1, !dbg !472		; visa id: 692
  br i1 %342, label %if.then241.3, label %if.end199.3.for.inc254.3_crit_edge, !dbg !472		; visa id: 693

if.end199.3.for.inc254.3_crit_edge:               ; preds = %if.end199.3
; BB:
  br label %for.inc254.3, !dbg !472

if.then241.3:                                     ; preds = %if.end199.3
; BB34 :
  %conv245.3 = sitofp i32 %t.0146 to float, !dbg !475		; visa id: 696
  %assembled.vect127.3 = insertelement <4 x float> undef, float %mul227.3, i32 0, !dbg !476		; visa id: 697
  %assembled.vect128.3 = insertelement <4 x float> %assembled.vect127.3, float %mul193.3, i32 1, !dbg !476		; visa id: 698
  %assembled.vect129.3 = insertelement <4 x float> %assembled.vect128.3, float %mul218.3, i32 2, !dbg !476		; visa id: 699
  %assembled.vect130.3 = insertelement <4 x float> %assembled.vect129.3, float %conv245.3, i32 3, !dbg !476		; visa id: 700
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130.3, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 128)), !dbg !348		; visa id: 702
  br label %for.inc254.3, !dbg !477		; visa id: 703

for.inc254.3:                                     ; preds = %if.end199.3.for.inc254.3_crit_edge, %if.end184.3.for.inc254.3_crit_edge, %for.inc254.2.for.inc254.3_crit_edge, %if.then241.3
; BB35 :
  %best.sroa.17.2 = phi <4 x float> [ %assembled.vect130.3, %if.then241.3 ], [ %best.sroa.17.1, %if.end199.3.for.inc254.3_crit_edge ], [ %best.sroa.17.1, %if.end184.3.for.inc254.3_crit_edge ], [ %best.sroa.17.1, %for.inc254.2.for.inc254.3_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.2, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 128)), !dbg !348		; visa id: 705
  call void @llvm.dbg.value(metadata i32 4, metadata !440, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !442		; visa id: 705
  %inc259 = add nsw i32 %t.0146, 1, !dbg !478		; visa id: 706
  call void @llvm.dbg.value(metadata i32 %inc259, metadata !423, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !425		; visa id: 708
  %cmp116 = icmp slt i32 %inc259, %add115, !dbg !426		; visa id: 709
  br i1 %cmp116, label %for.inc254.3.for.body119_crit_edge, label %for.inc254.3.NodeBlock136_crit_edge, !dbg !428, !llvm.loop !479		; visa id: 710

for.inc254.3.for.body119_crit_edge:               ; preds = %for.inc254.3
; BB:
  br label %for.body119, !dbg !428

for.inc254.3.NodeBlock136_crit_edge:              ; preds = %for.inc254.3
; BB37 :
  %best.sroa.17.2.lcssa = phi <4 x float> [ %best.sroa.17.2, %for.inc254.3 ], !dbg !348
  %best.sroa.12.2.lcssa = phi <4 x float> [ %best.sroa.12.2, %for.inc254.3 ], !dbg !348
  %best.sroa.7.2.lcssa = phi <4 x float> [ %best.sroa.7.2, %for.inc254.3 ], !dbg !348
  %best.sroa.0.2.lcssa = phi <4 x float> [ %best.sroa.0.2, %for.inc254.3 ], !dbg !348
  br label %NodeBlock136, !dbg !428		; visa id: 715

if.then100:                                       ; preds = %if.end
; BB38 :
  %cmp101 = icmp sgt i32 %depth.0149, 31, !dbg !481		; visa id: 718
  br i1 %cmp101, label %if.then100.NodeBlock136_crit_edge, label %if.end104, !dbg !484		; visa id: 719

if.then100.NodeBlock136_crit_edge:                ; preds = %if.then100
; BB39 :
  br label %NodeBlock136, !dbg !484		; visa id: 724

if.end104:                                        ; preds = %if.then100
; BB40 :
  %343 = extractelement <4 x i32> %165, i32 0, !dbg !393		; visa id: 727
  call void @llvm.dbg.value(metadata i32 %343, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 32)), !dbg !395		; visa id: 729
  %344 = extractelement <4 x i32> %165, i32 1, !dbg !393		; visa id: 730
  call void @llvm.dbg.value(metadata i32 %344, metadata !394, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 288, 32)), !dbg !395		; visa id: 732
  call void @llvm.dbg.value(metadata i32 %depth.0149, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 732
  store i32 %343, i32* %80, align 4, !dbg !485		; visa id: 733
  %inc108 = add nsw i32 %depth.0149, 1, !dbg !486		; visa id: 735
  call void @llvm.dbg.value(metadata i32 %inc108, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 737
  %345 = ashr i32 %depth.0149, 31, !dbg !487		; visa id: 738
  %346 = shl i32 %depth.0149, 2, !dbg !487		; visa id: 739
  %347 = lshr i32 %depth.0149, 30, !dbg !487		; visa id: 740
  %348 = shl i32 %345, 2, !dbg !487		; visa id: 741
  %349 = or i32 %348, %347, !dbg !487		; visa id: 742
  %350 = call { i32, i32 } @llvm.genx.GenISA.add.pair(i32 %71, i32 %72, i32 %346, i32 %349), !dbg !487
  %351 = extractvalue { i32, i32 } %350, 0, !dbg !487		; visa id: 743
  %352 = extractvalue { i32, i32 } %350, 1, !dbg !487		; visa id: 743
  %353 = call i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32 %351, i32 %352), !dbg !487		; visa id: 747
  store i32 %344, i32* %353, align 4, !dbg !488		; visa id: 749
  br label %NodeBlock136, !dbg !489		; visa id: 754

NodeBlock136:                                     ; preds = %for.inc254.3.NodeBlock136_crit_edge, %if.then100.NodeBlock136_crit_edge, %for.cond112.preheader.NodeBlock136_crit_edge, %while.body.NodeBlock136_crit_edge, %if.end104
; BB41 :
  %best.sroa.17.4 = phi <4 x float> [ %best.sroa.17.0, %if.end104 ], [ %best.sroa.17.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.17.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.17.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.17.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %best.sroa.12.4 = phi <4 x float> [ %best.sroa.12.0, %if.end104 ], [ %best.sroa.12.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.12.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.12.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.12.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %best.sroa.7.4 = phi <4 x float> [ %best.sroa.7.0, %if.end104 ], [ %best.sroa.7.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.7.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.7.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.7.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %best.sroa.0.4 = phi <4 x float> [ %best.sroa.0.0, %if.end104 ], [ %best.sroa.0.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.0.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.0.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.0.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %depth.1 = phi i32 [ %inc108, %if.end104 ], [ %dec, %while.body.NodeBlock136_crit_edge ], [ %dec, %if.then100.NodeBlock136_crit_edge ], [ %dec, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %dec, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !395
  %354 = phi i32 [ 0, %if.end104 ], [ 0, %while.body.NodeBlock136_crit_edge ], [ 0, %if.then100.NodeBlock136_crit_edge ], [ -1, %for.cond112.preheader.NodeBlock136_crit_edge ], [ -1, %for.inc254.3.NodeBlock136_crit_edge ]
  %355 = phi i32 [ -1, %if.end104 ], [ -1, %while.body.NodeBlock136_crit_edge ], [ 0, %if.then100.NodeBlock136_crit_edge ], [ -1, %for.cond112.preheader.NodeBlock136_crit_edge ], [ -1, %for.inc254.3.NodeBlock136_crit_edge ]
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.4, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 128)), !dbg !348		; visa id: 756
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.4, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 128)), !dbg !348		; visa id: 756
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.4, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 128)), !dbg !348		; visa id: 756
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.4, metadata !378, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 128)), !dbg !348		; visa id: 756
  call void @llvm.dbg.value(metadata i32 %depth.1, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 756
  %356 = icmp ne i32 %354, 0
  %357 = icmp ne i32 %355, 0		; visa id: 756
  %brmerge = or i1 %356, %357		; visa id: 757
  %cmp25 = icmp sgt i32 %depth.1, 0
  %358 = sext i1 %cmp25 to i32		; visa id: 759
  %359 = sub i32 0, %358
  %360 = select i1 %brmerge, i32 %359, i32 0		; visa id: 760
  call void @llvm.dbg.value(metadata i32 %depth.1, metadata !386, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !348		; visa id: 761
  %361 = trunc i32 %360 to i1		; visa id: 761
  br i1 %361, label %NodeBlock136.while.body_crit_edge, label %while.end, !llvm.loop !490		; visa id: 762

NodeBlock136.while.body_crit_edge:                ; preds = %NodeBlock136
; BB:
  br label %while.body

while.end:                                        ; preds = %NodeBlock136
; BB43 :
  %best.sroa.17.4.lcssa = phi <4 x float> [ %best.sroa.17.4, %NodeBlock136 ], !dbg !390
  %best.sroa.12.4.lcssa = phi <4 x float> [ %best.sroa.12.4, %NodeBlock136 ], !dbg !390
  %best.sroa.7.4.lcssa = phi <4 x float> [ %best.sroa.7.4, %NodeBlock136 ], !dbg !390
  %best.sroa.0.4.lcssa = phi <4 x float> [ %best.sroa.0.4, %NodeBlock136 ], !dbg !390
  call void @llvm.dbg.value(metadata i32 0, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 764
  call void @llvm.dbg.value(metadata i32 0, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 764
  %362 = add i32 %mul, %bufferOffset3, !dbg !494		; visa id: 765
  %363 = inttoptr i32 %362 to <4 x float> addrspace(131075)*, !dbg !496		; visa id: 766
  store <4 x float> %best.sroa.0.4.lcssa, <4 x float> addrspace(131075)* %363, align 16, !dbg !496		; visa id: 766
  call void @llvm.dbg.value(metadata i32 1, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 769
  call void @llvm.dbg.value(metadata i32 1, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 769
  %364 = add i32 %mul, 16, !dbg !494
  %365 = add i32 %364, %bufferOffset3, !dbg !494		; visa id: 770
  %366 = inttoptr i32 %365 to <4 x float> addrspace(131075)*, !dbg !496		; visa id: 771
  store <4 x float> %best.sroa.7.4.lcssa, <4 x float> addrspace(131075)* %366, align 16, !dbg !496		; visa id: 771
  call void @llvm.dbg.value(metadata i32 2, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 774
  call void @llvm.dbg.value(metadata i32 2, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 774
  %367 = add i32 %mul, 32, !dbg !494
  %368 = add i32 %367, %bufferOffset3, !dbg !494		; visa id: 775
  %369 = inttoptr i32 %368 to <4 x float> addrspace(131075)*, !dbg !496		; visa id: 776
  store <4 x float> %best.sroa.12.4.lcssa, <4 x float> addrspace(131075)* %369, align 16, !dbg !496		; visa id: 776
  call void @llvm.dbg.value(metadata i32 3, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 779
  call void @llvm.dbg.value(metadata i32 3, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 779
  %370 = add i32 %mul, 48, !dbg !494
  %371 = add i32 %370, %bufferOffset3, !dbg !494		; visa id: 780
  %372 = inttoptr i32 %371 to <4 x float> addrspace(131075)*, !dbg !496		; visa id: 781
  store <4 x float> %best.sroa.17.4.lcssa, <4 x float> addrspace(131075)* %372, align 16, !dbg !496		; visa id: 781
  call void @llvm.dbg.value(metadata i32 4, metadata !491, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !493		; visa id: 784
  call void @llvm.lifetime.end.p0i8(i64 128, i8* nonnull %73), !dbg !497		; visa id: 785
  ret void, !dbg !497		; visa id: 785
}
