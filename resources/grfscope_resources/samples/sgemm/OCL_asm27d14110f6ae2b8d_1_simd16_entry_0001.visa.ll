; ------------------------------------------------
; OCL_asm27d14110f6ae2b8d_1_simd16_entry_0001.visa.ll
; ------------------------------------------------
; Function Attrs: convergent nounwind
define spir_kernel void @sgemm(float addrspace(1)* %a, float addrspace(1)* %b, float addrspace(1)* %c, i32 %n, i32 %k, float %alpha, <8 x i32> %r0, <8 x i32> %payloadHeader, <3 x i32> %enqueuedLocalSize, i16 %localIdX, i16 %localIdY, i16 %localIdZ, i8* %privateBase, i32 %bufferOffset, i32 %bufferOffset1, i32 %bufferOffset2) #0 !dbg !331 {
entry:
; BB0 :
  call void @llvm.genx.GenISA.CatchAllDebugLine(), !dbg !340		; visa id: 4
  %0 = extractelement <8 x i32> %payloadHeader, i32 0		; visa id: 5
  %1 = extractelement <8 x i32> %payloadHeader, i32 1		; visa id: 5
  %2 = extractelement <3 x i32> %enqueuedLocalSize, i32 0		; visa id: 5
  %3 = extractelement <3 x i32> %enqueuedLocalSize, i32 1		; visa id: 5
  %4 = extractelement <8 x i32> %r0, i32 1		; visa id: 5
  %5 = extractelement <8 x i32> %r0, i32 6		; visa id: 5
  call void @llvm.dbg.value(metadata float addrspace(1)* %a, metadata !341, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 6
  call void @llvm.dbg.value(metadata float addrspace(1)* %b, metadata !343, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 6
  call void @llvm.dbg.value(metadata float addrspace(1)* %c, metadata !344, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 6
  call void @llvm.dbg.value(metadata i32 %n, metadata !345, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 6
  call void @llvm.dbg.value(metadata i32 %k, metadata !346, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 6
  call void @llvm.dbg.value(metadata float %alpha, metadata !347, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 6
  %mul.i7.i.i = mul i32 %3, %5, !dbg !348		; visa id: 7
  %localIdY10 = zext i16 %localIdY to i32, !dbg !348		; visa id: 8
  %add.i9.i.i = add i32 %mul.i7.i.i, %localIdY10, !dbg !348		; visa id: 9
  %add4.i11.i.i = add i32 %add.i9.i.i, %1, !dbg !348		; visa id: 10
  %mul = shl i32 %add4.i11.i.i, 3, !dbg !349		; visa id: 11
  %.hoist482 = add i32 %mul, 1, !dbg !350		; visa id: 13
  %.hoist481 = add i32 %mul, 2, !dbg !350		; visa id: 14
  %.hoist480 = add i32 %mul, 3, !dbg !350		; visa id: 15
  %.hoist479 = add i32 %mul, 4, !dbg !350		; visa id: 16
  %.hoist478 = add i32 %mul, 5, !dbg !350		; visa id: 17
  %.hoist477 = add i32 %mul, 6, !dbg !350		; visa id: 18
  %.hoist = add i32 %mul, 7, !dbg !350		; visa id: 19
  call void @llvm.dbg.value(metadata i32 %mul, metadata !356, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 21
  %mul.i.i.i8 = mul i32 %2, %4, !dbg !357		; visa id: 22
  %localIdX24 = zext i16 %localIdX to i32, !dbg !357		; visa id: 23
  %add.i.i.i11 = add i32 %mul.i.i.i8, %localIdX24, !dbg !357		; visa id: 24
  %add4.i.i.i13 = add i32 %add.i.i.i11, %0, !dbg !357		; visa id: 25
  %mul2 = shl i32 %add4.i.i.i13, 3, !dbg !358		; visa id: 26
  call void @llvm.dbg.value(metadata i32 %mul2, metadata !359, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 32, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 64, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 96, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 160, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 192, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 224, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 288, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 320, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 352, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 416, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 448, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 480, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 512, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 544, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 576, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 608, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 640, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 672, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 704, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 736, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 768, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 800, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 832, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 864, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 896, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 928, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 960, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 992, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1024, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1056, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1088, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1120, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1152, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1184, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1216, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1248, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1280, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1312, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1344, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1376, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1408, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1440, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1472, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1504, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1536, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1568, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1600, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1632, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1664, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1696, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1728, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1760, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1792, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1824, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1856, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1888, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1920, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1952, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1984, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 2016, 32)), !dbg !342		; visa id: 28
  call void @llvm.dbg.value(metadata i32 0, metadata !364, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !366		; visa id: 28
  %cmp62 = icmp sgt i32 %k, 0, !dbg !367		; visa id: 29
  br i1 %cmp62, label %for.cond5.preheader.preheader, label %entry.for.cond34.preheader_crit_edge, !dbg !369		; visa id: 30

for.cond5.preheader.preheader:                    ; preds = %entry
; BB1 :
  br label %for.cond5.preheader, !dbg !369		; visa id: 97

for.cond5.preheader:                              ; preds = %for.cond5.preheader.for.cond5.preheader_crit_edge, %for.cond5.preheader.preheader
; BB2 :
  %acc.sroa.0.0 = phi float [ %add.i, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.6.0 = phi float [ %add.i.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.9.0 = phi float [ %add.i.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.12.0 = phi float [ %add.i.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.15.0 = phi float [ %add.i.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.18.0 = phi float [ %add.i.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.21.0 = phi float [ %add.i.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.24.0 = phi float [ %add.i.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.27.0 = phi float [ %add.i.1123, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.30.0 = phi float [ %add.i.1.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.33.0 = phi float [ %add.i.2.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.36.0 = phi float [ %add.i.3.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.39.0 = phi float [ %add.i.4.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.42.0 = phi float [ %add.i.5.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.45.0 = phi float [ %add.i.6.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.48.0 = phi float [ %add.i.7.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.51.0 = phi float [ %add.i.2127, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.54.0 = phi float [ %add.i.1.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.57.0 = phi float [ %add.i.2.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.60.0 = phi float [ %add.i.3.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.63.0 = phi float [ %add.i.4.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.66.0 = phi float [ %add.i.5.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.69.0 = phi float [ %add.i.6.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.72.0 = phi float [ %add.i.7.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.75.0 = phi float [ %add.i.3131, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.78.0 = phi float [ %add.i.1.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.81.0 = phi float [ %add.i.2.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.84.0 = phi float [ %add.i.3.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.87.0 = phi float [ %add.i.4.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.90.0 = phi float [ %add.i.5.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.93.0 = phi float [ %add.i.6.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.96.0 = phi float [ %add.i.7.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.99.0 = phi float [ %add.i.4135, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.102.0 = phi float [ %add.i.1.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.105.0 = phi float [ %add.i.2.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.108.0 = phi float [ %add.i.3.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.111.0 = phi float [ %add.i.4.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.114.0 = phi float [ %add.i.5.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.117.0 = phi float [ %add.i.6.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.120.0 = phi float [ %add.i.7.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.123.0 = phi float [ %add.i.5139, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.126.0 = phi float [ %add.i.1.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.129.0 = phi float [ %add.i.2.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.132.0 = phi float [ %add.i.3.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.135.0 = phi float [ %add.i.4.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.138.0 = phi float [ %add.i.5.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.141.0 = phi float [ %add.i.6.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.144.0 = phi float [ %add.i.7.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.147.0 = phi float [ %add.i.6143, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.150.0 = phi float [ %add.i.1.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.153.0 = phi float [ %add.i.2.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.156.0 = phi float [ %add.i.3.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.159.0 = phi float [ %add.i.4.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.162.0 = phi float [ %add.i.5.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.165.0 = phi float [ %add.i.6.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.168.0 = phi float [ %add.i.7.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.171.0 = phi float [ %add.i.7147, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.174.0 = phi float [ %add.i.1.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.177.0 = phi float [ %add.i.2.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.180.0 = phi float [ %add.i.3.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.183.0 = phi float [ %add.i.4.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.186.0 = phi float [ %add.i.5.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.189.0 = phi float [ %add.i.6.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.192.0 = phi float [ %add.i.7.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %p.063 = phi i32 [ %inc31, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0, %for.cond5.preheader.preheader ]
  call void @llvm.dbg.value(metadata float %acc.sroa.192.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 2016, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.189.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1984, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.186.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1952, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.183.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1920, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.180.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1888, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.177.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1856, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.174.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1824, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.171.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1792, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.168.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1760, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.165.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1728, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.162.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1696, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.159.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1664, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.156.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1632, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.153.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1600, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.150.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1568, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.147.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1536, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.144.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1504, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.141.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1472, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.138.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1440, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.135.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1408, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.132.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1376, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.129.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1344, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.126.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1312, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.123.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1280, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.120.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1248, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.117.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1216, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.114.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1184, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.111.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1152, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.108.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1120, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.105.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1088, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.102.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1056, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.99.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1024, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.96.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 992, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.93.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 960, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.90.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 928, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.87.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 896, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.84.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 864, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.81.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 832, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.78.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 800, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.75.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 768, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.72.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 736, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.69.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 704, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.66.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 672, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.63.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 640, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.60.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 608, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.57.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 576, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.54.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 544, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.51.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 512, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.48.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 480, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.45.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 448, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.42.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 416, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.39.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.36.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 352, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.33.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 320, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.30.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 288, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.27.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.24.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 224, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.21.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 192, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.18.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 160, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.15.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.12.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 96, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.9.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 64, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.6.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 32, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata float %acc.sroa.0.0, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 32)), !dbg !342		; visa id: 99
  call void @llvm.dbg.value(metadata i32 %p.063, metadata !364, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !366		; visa id: 99
  call void @llvm.dbg.value(metadata i32 0, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 99
  %mul17 = mul nsw i32 %p.063, %n, !dbg !374		; visa id: 100
  %add18 = add nsw i32 %mul17, %mul2, !dbg !379		; visa id: 101
  %6 = shl i32 %add18, 2, !dbg !380		; visa id: 102
  %7 = add i32 %6, %bufferOffset1, !dbg !380		; visa id: 103
  call void @llvm.dbg.value(metadata i32 0, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 105
  %mul10 = mul nsw i32 %mul, %k, !dbg !381		; visa id: 106
  %8 = add nsw i32 %mul10, %p.063, !dbg !382		; visa id: 107
  %9 = shl i32 %8, 2, !dbg !382		; visa id: 108
  %10 = add i32 %9, %bufferOffset, !dbg !382		; visa id: 109
  %11 = inttoptr i32 %10 to float addrspace(131072)*, !dbg !382		; visa id: 110
  %12 = load float, float addrspace(131072)* %11, align 4, !dbg !382		; visa id: 110
  call void @llvm.dbg.value(metadata float %12, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 113
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 113
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 113
  %13 = inttoptr i32 %7 to float addrspace(131073)*, !dbg !380		; visa id: 114
  %14 = load float, float addrspace(131073)* %13, align 4, !dbg !380		; visa id: 114
  %mul.i = fmul float %12, %14, !dbg !387
  %add.i = fadd float %mul.i, %acc.sroa.0.0, !dbg !387		; visa id: 116
  call void @llvm.dbg.value(metadata float %add.i, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 32)), !dbg !342		; visa id: 118
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 118
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 118
  %15 = add i32 %6, 4, !dbg !380		; visa id: 119
  %16 = add i32 %15, %bufferOffset1, !dbg !380		; visa id: 120
  %17 = inttoptr i32 %16 to <4 x float> addrspace(131073)*, !dbg !380		; visa id: 121
  %18 = load <4 x float>, <4 x float> addrspace(131073)* %17, align 4, !dbg !380		; visa id: 121
  %19 = extractelement <4 x float> %18, i32 0, !dbg !380		; visa id: 123
  %20 = extractelement <4 x float> %18, i32 1, !dbg !380		; visa id: 123
  %21 = extractelement <4 x float> %18, i32 2, !dbg !380		; visa id: 123
  %22 = extractelement <4 x float> %18, i32 3, !dbg !380		; visa id: 123
  %mul.i.1 = fmul float %12, %19, !dbg !387
  %add.i.1 = fadd float %mul.i.1, %acc.sroa.6.0, !dbg !387		; visa id: 123
  call void @llvm.dbg.value(metadata float %add.i.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 32, 32)), !dbg !342		; visa id: 125
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 125
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 125
  %mul.i.2 = fmul float %12, %20, !dbg !387
  %add.i.2 = fadd float %mul.i.2, %acc.sroa.9.0, !dbg !387		; visa id: 126
  call void @llvm.dbg.value(metadata float %add.i.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 64, 32)), !dbg !342		; visa id: 128
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 128
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 128
  %mul.i.3 = fmul float %12, %21, !dbg !387
  %add.i.3 = fadd float %mul.i.3, %acc.sroa.12.0, !dbg !387		; visa id: 129
  call void @llvm.dbg.value(metadata float %add.i.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 96, 32)), !dbg !342		; visa id: 131
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 131
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 131
  %mul.i.4 = fmul float %12, %22, !dbg !387
  %add.i.4 = fadd float %mul.i.4, %acc.sroa.15.0, !dbg !387		; visa id: 132
  call void @llvm.dbg.value(metadata float %add.i.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 32)), !dbg !342		; visa id: 134
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 134
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 134
  %23 = add i32 %6, 20, !dbg !380		; visa id: 135
  %24 = add i32 %23, %bufferOffset1, !dbg !380		; visa id: 136
  %25 = inttoptr i32 %24 to <3 x float> addrspace(131073)*, !dbg !380		; visa id: 137
  %26 = load <3 x float>, <3 x float> addrspace(131073)* %25, align 4, !dbg !380		; visa id: 137
  %27 = extractelement <3 x float> %26, i32 0, !dbg !380		; visa id: 139
  %28 = extractelement <3 x float> %26, i32 1, !dbg !380		; visa id: 139
  %29 = extractelement <3 x float> %26, i32 2, !dbg !380		; visa id: 139
  %mul.i.5 = fmul float %12, %27, !dbg !387
  %add.i.5 = fadd float %mul.i.5, %acc.sroa.18.0, !dbg !387		; visa id: 139
  call void @llvm.dbg.value(metadata float %add.i.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 160, 32)), !dbg !342		; visa id: 141
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 141
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 141
  %mul.i.6 = fmul float %12, %28, !dbg !387
  %add.i.6 = fadd float %mul.i.6, %acc.sroa.21.0, !dbg !387		; visa id: 142
  call void @llvm.dbg.value(metadata float %add.i.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 192, 32)), !dbg !342		; visa id: 144
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 144
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 144
  %mul.i.7 = fmul float %12, %29, !dbg !387
  %add.i.7 = fadd float %mul.i.7, %acc.sroa.24.0, !dbg !387		; visa id: 145
  call void @llvm.dbg.value(metadata float %add.i.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 224, 32)), !dbg !342		; visa id: 147
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 147
  call void @llvm.dbg.value(metadata i32 1, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 147
  call void @llvm.dbg.value(metadata i32 1, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 147
  %30 = add i32 %mul, 1, !dbg !388
  %mul10.1 = mul nsw i32 %.hoist482, %k, !dbg !381		; visa id: 148
  %31 = add nsw i32 %mul10.1, %p.063, !dbg !382		; visa id: 149
  %32 = shl i32 %31, 2, !dbg !382		; visa id: 150
  %33 = add i32 %32, %bufferOffset, !dbg !382		; visa id: 151
  %34 = inttoptr i32 %33 to float addrspace(131072)*, !dbg !382		; visa id: 152
  %35 = load float, float addrspace(131072)* %34, align 4, !dbg !382		; visa id: 152
  call void @llvm.dbg.value(metadata float %35, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 155
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 155
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 155
  %mul.i.1122 = fmul float %35, %14, !dbg !387
  %add.i.1123 = fadd float %mul.i.1122, %acc.sroa.27.0, !dbg !387		; visa id: 156
  call void @llvm.dbg.value(metadata float %add.i.1123, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 32)), !dbg !342		; visa id: 158
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 158
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 158
  %mul.i.1.1 = fmul float %35, %19, !dbg !387
  %add.i.1.1 = fadd float %mul.i.1.1, %acc.sroa.30.0, !dbg !387		; visa id: 159
  call void @llvm.dbg.value(metadata float %add.i.1.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 288, 32)), !dbg !342		; visa id: 161
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 161
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 161
  %mul.i.2.1 = fmul float %35, %20, !dbg !387
  %add.i.2.1 = fadd float %mul.i.2.1, %acc.sroa.33.0, !dbg !387		; visa id: 162
  call void @llvm.dbg.value(metadata float %add.i.2.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 320, 32)), !dbg !342		; visa id: 164
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 164
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 164
  %mul.i.3.1 = fmul float %35, %21, !dbg !387
  %add.i.3.1 = fadd float %mul.i.3.1, %acc.sroa.36.0, !dbg !387		; visa id: 165
  call void @llvm.dbg.value(metadata float %add.i.3.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 352, 32)), !dbg !342		; visa id: 167
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 167
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 167
  %mul.i.4.1 = fmul float %35, %22, !dbg !387
  %add.i.4.1 = fadd float %mul.i.4.1, %acc.sroa.39.0, !dbg !387		; visa id: 168
  call void @llvm.dbg.value(metadata float %add.i.4.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 32)), !dbg !342		; visa id: 170
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 170
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 170
  %mul.i.5.1 = fmul float %35, %27, !dbg !387
  %add.i.5.1 = fadd float %mul.i.5.1, %acc.sroa.42.0, !dbg !387		; visa id: 171
  call void @llvm.dbg.value(metadata float %add.i.5.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 416, 32)), !dbg !342		; visa id: 173
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 173
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 173
  %mul.i.6.1 = fmul float %35, %28, !dbg !387
  %add.i.6.1 = fadd float %mul.i.6.1, %acc.sroa.45.0, !dbg !387		; visa id: 174
  call void @llvm.dbg.value(metadata float %add.i.6.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 448, 32)), !dbg !342		; visa id: 176
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 176
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 176
  %mul.i.7.1 = fmul float %35, %29, !dbg !387
  %add.i.7.1 = fadd float %mul.i.7.1, %acc.sroa.48.0, !dbg !387		; visa id: 177
  call void @llvm.dbg.value(metadata float %add.i.7.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 480, 32)), !dbg !342		; visa id: 179
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 179
  call void @llvm.dbg.value(metadata i32 2, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 179
  call void @llvm.dbg.value(metadata i32 2, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 179
  %36 = add i32 %mul, 2, !dbg !388
  %mul10.2 = mul nsw i32 %.hoist481, %k, !dbg !381		; visa id: 180
  %37 = add nsw i32 %mul10.2, %p.063, !dbg !382		; visa id: 181
  %38 = shl i32 %37, 2, !dbg !382		; visa id: 182
  %39 = add i32 %38, %bufferOffset, !dbg !382		; visa id: 183
  %40 = inttoptr i32 %39 to float addrspace(131072)*, !dbg !382		; visa id: 184
  %41 = load float, float addrspace(131072)* %40, align 4, !dbg !382		; visa id: 184
  call void @llvm.dbg.value(metadata float %41, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 187
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 187
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 187
  %mul.i.2126 = fmul float %41, %14, !dbg !387
  %add.i.2127 = fadd float %mul.i.2126, %acc.sroa.51.0, !dbg !387		; visa id: 188
  call void @llvm.dbg.value(metadata float %add.i.2127, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 512, 32)), !dbg !342		; visa id: 190
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 190
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 190
  %mul.i.1.2 = fmul float %41, %19, !dbg !387
  %add.i.1.2 = fadd float %mul.i.1.2, %acc.sroa.54.0, !dbg !387		; visa id: 191
  call void @llvm.dbg.value(metadata float %add.i.1.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 544, 32)), !dbg !342		; visa id: 193
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 193
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 193
  %mul.i.2.2 = fmul float %41, %20, !dbg !387
  %add.i.2.2 = fadd float %mul.i.2.2, %acc.sroa.57.0, !dbg !387		; visa id: 194
  call void @llvm.dbg.value(metadata float %add.i.2.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 576, 32)), !dbg !342		; visa id: 196
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 196
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 196
  %mul.i.3.2 = fmul float %41, %21, !dbg !387
  %add.i.3.2 = fadd float %mul.i.3.2, %acc.sroa.60.0, !dbg !387		; visa id: 197
  call void @llvm.dbg.value(metadata float %add.i.3.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 608, 32)), !dbg !342		; visa id: 199
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 199
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 199
  %mul.i.4.2 = fmul float %41, %22, !dbg !387
  %add.i.4.2 = fadd float %mul.i.4.2, %acc.sroa.63.0, !dbg !387		; visa id: 200
  call void @llvm.dbg.value(metadata float %add.i.4.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 640, 32)), !dbg !342		; visa id: 202
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 202
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 202
  %mul.i.5.2 = fmul float %41, %27, !dbg !387
  %add.i.5.2 = fadd float %mul.i.5.2, %acc.sroa.66.0, !dbg !387		; visa id: 203
  call void @llvm.dbg.value(metadata float %add.i.5.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 672, 32)), !dbg !342		; visa id: 205
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 205
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 205
  %mul.i.6.2 = fmul float %41, %28, !dbg !387
  %add.i.6.2 = fadd float %mul.i.6.2, %acc.sroa.69.0, !dbg !387		; visa id: 206
  call void @llvm.dbg.value(metadata float %add.i.6.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 704, 32)), !dbg !342		; visa id: 208
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 208
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 208
  %mul.i.7.2 = fmul float %41, %29, !dbg !387
  %add.i.7.2 = fadd float %mul.i.7.2, %acc.sroa.72.0, !dbg !387		; visa id: 209
  call void @llvm.dbg.value(metadata float %add.i.7.2, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 736, 32)), !dbg !342		; visa id: 211
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 211
  call void @llvm.dbg.value(metadata i32 3, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 211
  call void @llvm.dbg.value(metadata i32 3, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 211
  %42 = add i32 %mul, 3, !dbg !388
  %mul10.3 = mul nsw i32 %.hoist480, %k, !dbg !381		; visa id: 212
  %43 = add nsw i32 %mul10.3, %p.063, !dbg !382		; visa id: 213
  %44 = shl i32 %43, 2, !dbg !382		; visa id: 214
  %45 = add i32 %44, %bufferOffset, !dbg !382		; visa id: 215
  %46 = inttoptr i32 %45 to float addrspace(131072)*, !dbg !382		; visa id: 216
  %47 = load float, float addrspace(131072)* %46, align 4, !dbg !382		; visa id: 216
  call void @llvm.dbg.value(metadata float %47, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 219
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 219
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 219
  %mul.i.3130 = fmul float %47, %14, !dbg !387
  %add.i.3131 = fadd float %mul.i.3130, %acc.sroa.75.0, !dbg !387		; visa id: 220
  call void @llvm.dbg.value(metadata float %add.i.3131, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 768, 32)), !dbg !342		; visa id: 222
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 222
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 222
  %mul.i.1.3 = fmul float %47, %19, !dbg !387
  %add.i.1.3 = fadd float %mul.i.1.3, %acc.sroa.78.0, !dbg !387		; visa id: 223
  call void @llvm.dbg.value(metadata float %add.i.1.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 800, 32)), !dbg !342		; visa id: 225
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 225
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 225
  %mul.i.2.3 = fmul float %47, %20, !dbg !387
  %add.i.2.3 = fadd float %mul.i.2.3, %acc.sroa.81.0, !dbg !387		; visa id: 226
  call void @llvm.dbg.value(metadata float %add.i.2.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 832, 32)), !dbg !342		; visa id: 228
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 228
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 228
  %mul.i.3.3 = fmul float %47, %21, !dbg !387
  %add.i.3.3 = fadd float %mul.i.3.3, %acc.sroa.84.0, !dbg !387		; visa id: 229
  call void @llvm.dbg.value(metadata float %add.i.3.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 864, 32)), !dbg !342		; visa id: 231
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 231
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 231
  %mul.i.4.3 = fmul float %47, %22, !dbg !387
  %add.i.4.3 = fadd float %mul.i.4.3, %acc.sroa.87.0, !dbg !387		; visa id: 232
  call void @llvm.dbg.value(metadata float %add.i.4.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 896, 32)), !dbg !342		; visa id: 234
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 234
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 234
  %mul.i.5.3 = fmul float %47, %27, !dbg !387
  %add.i.5.3 = fadd float %mul.i.5.3, %acc.sroa.90.0, !dbg !387		; visa id: 235
  call void @llvm.dbg.value(metadata float %add.i.5.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 928, 32)), !dbg !342		; visa id: 237
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 237
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 237
  %mul.i.6.3 = fmul float %47, %28, !dbg !387
  %add.i.6.3 = fadd float %mul.i.6.3, %acc.sroa.93.0, !dbg !387		; visa id: 238
  call void @llvm.dbg.value(metadata float %add.i.6.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 960, 32)), !dbg !342		; visa id: 240
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 240
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 240
  %mul.i.7.3 = fmul float %47, %29, !dbg !387
  %add.i.7.3 = fadd float %mul.i.7.3, %acc.sroa.96.0, !dbg !387		; visa id: 241
  call void @llvm.dbg.value(metadata float %add.i.7.3, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 992, 32)), !dbg !342		; visa id: 243
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 243
  call void @llvm.dbg.value(metadata i32 4, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 243
  call void @llvm.dbg.value(metadata i32 4, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 243
  %48 = add i32 %mul, 4, !dbg !388
  %mul10.4 = mul nsw i32 %.hoist479, %k, !dbg !381		; visa id: 244
  %49 = add nsw i32 %mul10.4, %p.063, !dbg !382		; visa id: 245
  %50 = shl i32 %49, 2, !dbg !382		; visa id: 246
  %51 = add i32 %50, %bufferOffset, !dbg !382		; visa id: 247
  %52 = inttoptr i32 %51 to float addrspace(131072)*, !dbg !382		; visa id: 248
  %53 = load float, float addrspace(131072)* %52, align 4, !dbg !382		; visa id: 248
  call void @llvm.dbg.value(metadata float %53, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 251
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 251
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 251
  %mul.i.4134 = fmul float %53, %14, !dbg !387
  %add.i.4135 = fadd float %mul.i.4134, %acc.sroa.99.0, !dbg !387		; visa id: 252
  call void @llvm.dbg.value(metadata float %add.i.4135, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1024, 32)), !dbg !342		; visa id: 254
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 254
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 254
  %mul.i.1.4 = fmul float %53, %19, !dbg !387
  %add.i.1.4 = fadd float %mul.i.1.4, %acc.sroa.102.0, !dbg !387		; visa id: 255
  call void @llvm.dbg.value(metadata float %add.i.1.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1056, 32)), !dbg !342		; visa id: 257
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 257
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 257
  %mul.i.2.4 = fmul float %53, %20, !dbg !387
  %add.i.2.4 = fadd float %mul.i.2.4, %acc.sroa.105.0, !dbg !387		; visa id: 258
  call void @llvm.dbg.value(metadata float %add.i.2.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1088, 32)), !dbg !342		; visa id: 260
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 260
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 260
  %mul.i.3.4 = fmul float %53, %21, !dbg !387
  %add.i.3.4 = fadd float %mul.i.3.4, %acc.sroa.108.0, !dbg !387		; visa id: 261
  call void @llvm.dbg.value(metadata float %add.i.3.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1120, 32)), !dbg !342		; visa id: 263
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 263
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 263
  %mul.i.4.4 = fmul float %53, %22, !dbg !387
  %add.i.4.4 = fadd float %mul.i.4.4, %acc.sroa.111.0, !dbg !387		; visa id: 264
  call void @llvm.dbg.value(metadata float %add.i.4.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1152, 32)), !dbg !342		; visa id: 266
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 266
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 266
  %mul.i.5.4 = fmul float %53, %27, !dbg !387
  %add.i.5.4 = fadd float %mul.i.5.4, %acc.sroa.114.0, !dbg !387		; visa id: 267
  call void @llvm.dbg.value(metadata float %add.i.5.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1184, 32)), !dbg !342		; visa id: 269
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 269
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 269
  %mul.i.6.4 = fmul float %53, %28, !dbg !387
  %add.i.6.4 = fadd float %mul.i.6.4, %acc.sroa.117.0, !dbg !387		; visa id: 270
  call void @llvm.dbg.value(metadata float %add.i.6.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1216, 32)), !dbg !342		; visa id: 272
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 272
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 272
  %mul.i.7.4 = fmul float %53, %29, !dbg !387
  %add.i.7.4 = fadd float %mul.i.7.4, %acc.sroa.120.0, !dbg !387		; visa id: 273
  call void @llvm.dbg.value(metadata float %add.i.7.4, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1248, 32)), !dbg !342		; visa id: 275
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 275
  call void @llvm.dbg.value(metadata i32 5, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 275
  call void @llvm.dbg.value(metadata i32 5, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 275
  %54 = add i32 %mul, 5, !dbg !388
  %mul10.5 = mul nsw i32 %.hoist478, %k, !dbg !381		; visa id: 276
  %55 = add nsw i32 %mul10.5, %p.063, !dbg !382		; visa id: 277
  %56 = shl i32 %55, 2, !dbg !382		; visa id: 278
  %57 = add i32 %56, %bufferOffset, !dbg !382		; visa id: 279
  %58 = inttoptr i32 %57 to float addrspace(131072)*, !dbg !382		; visa id: 280
  %59 = load float, float addrspace(131072)* %58, align 4, !dbg !382		; visa id: 280
  call void @llvm.dbg.value(metadata float %59, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 283
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 283
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 283
  %mul.i.5138 = fmul float %59, %14, !dbg !387
  %add.i.5139 = fadd float %mul.i.5138, %acc.sroa.123.0, !dbg !387		; visa id: 284
  call void @llvm.dbg.value(metadata float %add.i.5139, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1280, 32)), !dbg !342		; visa id: 286
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 286
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 286
  %mul.i.1.5 = fmul float %59, %19, !dbg !387
  %add.i.1.5 = fadd float %mul.i.1.5, %acc.sroa.126.0, !dbg !387		; visa id: 287
  call void @llvm.dbg.value(metadata float %add.i.1.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1312, 32)), !dbg !342		; visa id: 289
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 289
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 289
  %mul.i.2.5 = fmul float %59, %20, !dbg !387
  %add.i.2.5 = fadd float %mul.i.2.5, %acc.sroa.129.0, !dbg !387		; visa id: 290
  call void @llvm.dbg.value(metadata float %add.i.2.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1344, 32)), !dbg !342		; visa id: 292
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 292
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 292
  %mul.i.3.5 = fmul float %59, %21, !dbg !387
  %add.i.3.5 = fadd float %mul.i.3.5, %acc.sroa.132.0, !dbg !387		; visa id: 293
  call void @llvm.dbg.value(metadata float %add.i.3.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1376, 32)), !dbg !342		; visa id: 295
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 295
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 295
  %mul.i.4.5 = fmul float %59, %22, !dbg !387
  %add.i.4.5 = fadd float %mul.i.4.5, %acc.sroa.135.0, !dbg !387		; visa id: 296
  call void @llvm.dbg.value(metadata float %add.i.4.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1408, 32)), !dbg !342		; visa id: 298
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 298
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 298
  %mul.i.5.5 = fmul float %59, %27, !dbg !387
  %add.i.5.5 = fadd float %mul.i.5.5, %acc.sroa.138.0, !dbg !387		; visa id: 299
  call void @llvm.dbg.value(metadata float %add.i.5.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1440, 32)), !dbg !342		; visa id: 301
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 301
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 301
  %mul.i.6.5 = fmul float %59, %28, !dbg !387
  %add.i.6.5 = fadd float %mul.i.6.5, %acc.sroa.141.0, !dbg !387		; visa id: 302
  call void @llvm.dbg.value(metadata float %add.i.6.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1472, 32)), !dbg !342		; visa id: 304
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 304
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 304
  %mul.i.7.5 = fmul float %59, %29, !dbg !387
  %add.i.7.5 = fadd float %mul.i.7.5, %acc.sroa.144.0, !dbg !387		; visa id: 305
  call void @llvm.dbg.value(metadata float %add.i.7.5, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1504, 32)), !dbg !342		; visa id: 307
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 307
  call void @llvm.dbg.value(metadata i32 6, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 307
  call void @llvm.dbg.value(metadata i32 6, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 307
  %60 = add i32 %mul, 6, !dbg !388
  %mul10.6 = mul nsw i32 %.hoist477, %k, !dbg !381		; visa id: 308
  %61 = add nsw i32 %mul10.6, %p.063, !dbg !382		; visa id: 309
  %62 = shl i32 %61, 2, !dbg !382		; visa id: 310
  %63 = add i32 %62, %bufferOffset, !dbg !382		; visa id: 311
  %64 = inttoptr i32 %63 to float addrspace(131072)*, !dbg !382		; visa id: 312
  %65 = load float, float addrspace(131072)* %64, align 4, !dbg !382		; visa id: 312
  call void @llvm.dbg.value(metadata float %65, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 315
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 315
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 315
  %mul.i.6142 = fmul float %65, %14, !dbg !387
  %add.i.6143 = fadd float %mul.i.6142, %acc.sroa.147.0, !dbg !387		; visa id: 316
  call void @llvm.dbg.value(metadata float %add.i.6143, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1536, 32)), !dbg !342		; visa id: 318
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 318
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 318
  %mul.i.1.6 = fmul float %65, %19, !dbg !387
  %add.i.1.6 = fadd float %mul.i.1.6, %acc.sroa.150.0, !dbg !387		; visa id: 319
  call void @llvm.dbg.value(metadata float %add.i.1.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1568, 32)), !dbg !342		; visa id: 321
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 321
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 321
  %mul.i.2.6 = fmul float %65, %20, !dbg !387
  %add.i.2.6 = fadd float %mul.i.2.6, %acc.sroa.153.0, !dbg !387		; visa id: 322
  call void @llvm.dbg.value(metadata float %add.i.2.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1600, 32)), !dbg !342		; visa id: 324
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 324
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 324
  %mul.i.3.6 = fmul float %65, %21, !dbg !387
  %add.i.3.6 = fadd float %mul.i.3.6, %acc.sroa.156.0, !dbg !387		; visa id: 325
  call void @llvm.dbg.value(metadata float %add.i.3.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1632, 32)), !dbg !342		; visa id: 327
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 327
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 327
  %mul.i.4.6 = fmul float %65, %22, !dbg !387
  %add.i.4.6 = fadd float %mul.i.4.6, %acc.sroa.159.0, !dbg !387		; visa id: 328
  call void @llvm.dbg.value(metadata float %add.i.4.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1664, 32)), !dbg !342		; visa id: 330
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 330
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 330
  %mul.i.5.6 = fmul float %65, %27, !dbg !387
  %add.i.5.6 = fadd float %mul.i.5.6, %acc.sroa.162.0, !dbg !387		; visa id: 331
  call void @llvm.dbg.value(metadata float %add.i.5.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1696, 32)), !dbg !342		; visa id: 333
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 333
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 333
  %mul.i.6.6 = fmul float %65, %28, !dbg !387
  %add.i.6.6 = fadd float %mul.i.6.6, %acc.sroa.165.0, !dbg !387		; visa id: 334
  call void @llvm.dbg.value(metadata float %add.i.6.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1728, 32)), !dbg !342		; visa id: 336
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 336
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 336
  %mul.i.7.6 = fmul float %65, %29, !dbg !387
  %add.i.7.6 = fadd float %mul.i.7.6, %acc.sroa.168.0, !dbg !387		; visa id: 337
  call void @llvm.dbg.value(metadata float %add.i.7.6, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1760, 32)), !dbg !342		; visa id: 339
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 339
  call void @llvm.dbg.value(metadata i32 7, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 339
  call void @llvm.dbg.value(metadata i32 7, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 339
  %66 = add i32 %mul, 7, !dbg !388
  %mul10.7 = mul nsw i32 %.hoist, %k, !dbg !381		; visa id: 340
  %67 = add nsw i32 %mul10.7, %p.063, !dbg !382		; visa id: 341
  %68 = shl i32 %67, 2, !dbg !382		; visa id: 342
  %69 = add i32 %68, %bufferOffset, !dbg !382		; visa id: 343
  %70 = inttoptr i32 %69 to float addrspace(131072)*, !dbg !382		; visa id: 344
  %71 = load float, float addrspace(131072)* %70, align 4, !dbg !382		; visa id: 344
  call void @llvm.dbg.value(metadata float %71, metadata !383, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !384		; visa id: 347
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 347
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 347
  %mul.i.7146 = fmul float %71, %14, !dbg !387
  %add.i.7147 = fadd float %mul.i.7146, %acc.sroa.171.0, !dbg !387		; visa id: 348
  call void @llvm.dbg.value(metadata float %add.i.7147, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1792, 32)), !dbg !342		; visa id: 350
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 350
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 350
  %mul.i.1.7 = fmul float %71, %19, !dbg !387
  %add.i.1.7 = fadd float %mul.i.1.7, %acc.sroa.174.0, !dbg !387		; visa id: 351
  call void @llvm.dbg.value(metadata float %add.i.1.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1824, 32)), !dbg !342		; visa id: 353
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 353
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 353
  %mul.i.2.7 = fmul float %71, %20, !dbg !387
  %add.i.2.7 = fadd float %mul.i.2.7, %acc.sroa.177.0, !dbg !387		; visa id: 354
  call void @llvm.dbg.value(metadata float %add.i.2.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1856, 32)), !dbg !342		; visa id: 356
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 356
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 356
  %mul.i.3.7 = fmul float %71, %21, !dbg !387
  %add.i.3.7 = fadd float %mul.i.3.7, %acc.sroa.180.0, !dbg !387		; visa id: 357
  call void @llvm.dbg.value(metadata float %add.i.3.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1888, 32)), !dbg !342		; visa id: 359
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 359
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 359
  %mul.i.4.7 = fmul float %71, %22, !dbg !387
  %add.i.4.7 = fadd float %mul.i.4.7, %acc.sroa.183.0, !dbg !387		; visa id: 360
  call void @llvm.dbg.value(metadata float %add.i.4.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1920, 32)), !dbg !342		; visa id: 362
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 362
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 362
  %mul.i.5.7 = fmul float %71, %27, !dbg !387
  %add.i.5.7 = fadd float %mul.i.5.7, %acc.sroa.186.0, !dbg !387		; visa id: 363
  call void @llvm.dbg.value(metadata float %add.i.5.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1952, 32)), !dbg !342		; visa id: 365
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 365
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 365
  %mul.i.6.7 = fmul float %71, %28, !dbg !387
  %add.i.6.7 = fadd float %mul.i.6.7, %acc.sroa.189.0, !dbg !387		; visa id: 366
  call void @llvm.dbg.value(metadata float %add.i.6.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1984, 32)), !dbg !342		; visa id: 368
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 368
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 368
  %mul.i.7.7 = fmul float %71, %29, !dbg !387
  %add.i.7.7 = fadd float %mul.i.7.7, %acc.sroa.192.0, !dbg !387		; visa id: 369
  call void @llvm.dbg.value(metadata float %add.i.7.7, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 2016, 32)), !dbg !342		; visa id: 371
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !386		; visa id: 371
  call void @llvm.dbg.value(metadata i32 8, metadata !370, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !373		; visa id: 371
  %inc31 = add nuw nsw i32 %p.063, 1, !dbg !389		; visa id: 372
  call void @llvm.dbg.value(metadata i32 %inc31, metadata !364, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !366		; visa id: 374
  %cmp = icmp slt i32 %inc31, %k, !dbg !367		; visa id: 375
  br i1 %cmp, label %for.cond5.preheader.for.cond5.preheader_crit_edge, label %for.cond34.preheader.loopexit, !dbg !369, !llvm.loop !390		; visa id: 376

for.cond5.preheader.for.cond5.preheader_crit_edge: ; preds = %for.cond5.preheader
; BB:
  br label %for.cond5.preheader, !dbg !369

for.cond34.preheader.loopexit:                    ; preds = %for.cond5.preheader
; BB:
  %add.i.lcssa = phi float [ %add.i, %for.cond5.preheader ], !dbg !387
  %add.i.1.lcssa = phi float [ %add.i.1, %for.cond5.preheader ], !dbg !387
  %add.i.2.lcssa = phi float [ %add.i.2, %for.cond5.preheader ], !dbg !387
  %add.i.3.lcssa = phi float [ %add.i.3, %for.cond5.preheader ], !dbg !387
  %add.i.4.lcssa = phi float [ %add.i.4, %for.cond5.preheader ], !dbg !387
  %add.i.5.lcssa = phi float [ %add.i.5, %for.cond5.preheader ], !dbg !387
  %add.i.6.lcssa = phi float [ %add.i.6, %for.cond5.preheader ], !dbg !387
  %add.i.7.lcssa = phi float [ %add.i.7, %for.cond5.preheader ], !dbg !387
  %add.i.1123.lcssa = phi float [ %add.i.1123, %for.cond5.preheader ], !dbg !387
  %add.i.1.1.lcssa = phi float [ %add.i.1.1, %for.cond5.preheader ], !dbg !387
  %add.i.2.1.lcssa = phi float [ %add.i.2.1, %for.cond5.preheader ], !dbg !387
  %add.i.3.1.lcssa = phi float [ %add.i.3.1, %for.cond5.preheader ], !dbg !387
  %add.i.4.1.lcssa = phi float [ %add.i.4.1, %for.cond5.preheader ], !dbg !387
  %add.i.5.1.lcssa = phi float [ %add.i.5.1, %for.cond5.preheader ], !dbg !387
  %add.i.6.1.lcssa = phi float [ %add.i.6.1, %for.cond5.preheader ], !dbg !387
  %add.i.7.1.lcssa = phi float [ %add.i.7.1, %for.cond5.preheader ], !dbg !387
  %add.i.2127.lcssa = phi float [ %add.i.2127, %for.cond5.preheader ], !dbg !387
  %add.i.1.2.lcssa = phi float [ %add.i.1.2, %for.cond5.preheader ], !dbg !387
  %add.i.2.2.lcssa = phi float [ %add.i.2.2, %for.cond5.preheader ], !dbg !387
  %add.i.3.2.lcssa = phi float [ %add.i.3.2, %for.cond5.preheader ], !dbg !387
  %add.i.4.2.lcssa = phi float [ %add.i.4.2, %for.cond5.preheader ], !dbg !387
  %add.i.5.2.lcssa = phi float [ %add.i.5.2, %for.cond5.preheader ], !dbg !387
  %add.i.6.2.lcssa = phi float [ %add.i.6.2, %for.cond5.preheader ], !dbg !387
  %add.i.7.2.lcssa = phi float [ %add.i.7.2, %for.cond5.preheader ], !dbg !387
  %add.i.3131.lcssa = phi float [ %add.i.3131, %for.cond5.preheader ], !dbg !387
  %add.i.1.3.lcssa = phi float [ %add.i.1.3, %for.cond5.preheader ], !dbg !387
  %add.i.2.3.lcssa = phi float [ %add.i.2.3, %for.cond5.preheader ], !dbg !387
  %add.i.3.3.lcssa = phi float [ %add.i.3.3, %for.cond5.preheader ], !dbg !387
  %add.i.4.3.lcssa = phi float [ %add.i.4.3, %for.cond5.preheader ], !dbg !387
  %add.i.5.3.lcssa = phi float [ %add.i.5.3, %for.cond5.preheader ], !dbg !387
  %add.i.6.3.lcssa = phi float [ %add.i.6.3, %for.cond5.preheader ], !dbg !387
  %add.i.7.3.lcssa = phi float [ %add.i.7.3, %for.cond5.preheader ], !dbg !387
  %add.i.4135.lcssa = phi float [ %add.i.4135, %for.cond5.preheader ], !dbg !387
  %add.i.1.4.lcssa = phi float [ %add.i.1.4, %for.cond5.preheader ], !dbg !387
  %add.i.2.4.lcssa = phi float [ %add.i.2.4, %for.cond5.preheader ], !dbg !387
  %add.i.3.4.lcssa = phi float [ %add.i.3.4, %for.cond5.preheader ], !dbg !387
  %add.i.4.4.lcssa = phi float [ %add.i.4.4, %for.cond5.preheader ], !dbg !387
  %add.i.5.4.lcssa = phi float [ %add.i.5.4, %for.cond5.preheader ], !dbg !387
  %add.i.6.4.lcssa = phi float [ %add.i.6.4, %for.cond5.preheader ], !dbg !387
  %add.i.7.4.lcssa = phi float [ %add.i.7.4, %for.cond5.preheader ], !dbg !387
  %add.i.5139.lcssa = phi float [ %add.i.5139, %for.cond5.preheader ], !dbg !387
  %add.i.1.5.lcssa = phi float [ %add.i.1.5, %for.cond5.preheader ], !dbg !387
  %add.i.2.5.lcssa = phi float [ %add.i.2.5, %for.cond5.preheader ], !dbg !387
  %add.i.3.5.lcssa = phi float [ %add.i.3.5, %for.cond5.preheader ], !dbg !387
  %add.i.4.5.lcssa = phi float [ %add.i.4.5, %for.cond5.preheader ], !dbg !387
  %add.i.5.5.lcssa = phi float [ %add.i.5.5, %for.cond5.preheader ], !dbg !387
  %add.i.6.5.lcssa = phi float [ %add.i.6.5, %for.cond5.preheader ], !dbg !387
  %add.i.7.5.lcssa = phi float [ %add.i.7.5, %for.cond5.preheader ], !dbg !387
  %add.i.6143.lcssa = phi float [ %add.i.6143, %for.cond5.preheader ], !dbg !387
  %add.i.1.6.lcssa = phi float [ %add.i.1.6, %for.cond5.preheader ], !dbg !387
  %add.i.2.6.lcssa = phi float [ %add.i.2.6, %for.cond5.preheader ], !dbg !387
  %add.i.3.6.lcssa = phi float [ %add.i.3.6, %for.cond5.preheader ], !dbg !387
  %add.i.4.6.lcssa = phi float [ %add.i.4.6, %for.cond5.preheader ], !dbg !387
  %add.i.5.6.lcssa = phi float [ %add.i.5.6, %for.cond5.preheader ], !dbg !387
  %add.i.6.6.lcssa = phi float [ %add.i.6.6, %for.cond5.preheader ], !dbg !387
  %add.i.7.6.lcssa = phi float [ %add.i.7.6, %for.cond5.preheader ], !dbg !387
  %add.i.7147.lcssa = phi float [ %add.i.7147, %for.cond5.preheader ], !dbg !387
  %add.i.1.7.lcssa = phi float [ %add.i.1.7, %for.cond5.preheader ], !dbg !387
  %add.i.2.7.lcssa = phi float [ %add.i.2.7, %for.cond5.preheader ], !dbg !387
  %add.i.3.7.lcssa = phi float [ %add.i.3.7, %for.cond5.preheader ], !dbg !387
  %add.i.4.7.lcssa = phi float [ %add.i.4.7, %for.cond5.preheader ], !dbg !387
  %add.i.5.7.lcssa = phi float [ %add.i.5.7, %for.cond5.preheader ], !dbg !387
  %add.i.6.7.lcssa = phi float [ %add.i.6.7, %for.cond5.preheader ], !dbg !387
  %add.i.7.7.lcssa = phi float [ %add.i.7.7, %for.cond5.preheader ], !dbg !387
  br label %for.cond34.preheader, !dbg !392

entry.for.cond34.preheader_crit_edge:             ; preds = %entry
; BB5 :
  %72 = add i32 %mul, 1, !dbg !350
  %73 = add i32 %mul, 2, !dbg !350
  %74 = add i32 %mul, 3, !dbg !350
  %75 = add i32 %mul, 4, !dbg !350
  %76 = add i32 %mul, 5, !dbg !350
  %77 = add i32 %mul, 6, !dbg !350
  %78 = add i32 %mul, 7, !dbg !350
  br label %for.cond34.preheader, !dbg !369		; visa id: 443

for.cond34.preheader:                             ; preds = %for.cond34.preheader.loopexit, %entry.for.cond34.preheader_crit_edge
; BB6 :
  %acc.sroa.0.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.6.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.9.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.12.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.15.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.18.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.21.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.24.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.27.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1123.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.30.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.33.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.36.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.39.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.42.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.45.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.48.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.51.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2127.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.54.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.57.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.60.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.63.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.66.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.69.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.72.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.75.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3131.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.78.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.81.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.84.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.87.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.90.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.93.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.96.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.99.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4135.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.102.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.105.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.108.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.111.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.114.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.117.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.120.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.123.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5139.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.126.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.129.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.132.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.135.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.138.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.141.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.144.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.147.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6143.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.150.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.153.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.156.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.159.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.162.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.165.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.168.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.171.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7147.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.174.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.177.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.180.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.183.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.186.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.189.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.192.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.192.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 2016, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.189.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1984, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.186.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1952, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.183.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1920, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.180.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1888, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.177.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1856, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.174.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1824, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.171.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1792, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.168.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1760, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.165.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1728, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.162.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1696, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.159.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1664, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.156.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1632, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.153.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1600, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.150.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1568, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.147.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1536, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.144.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1504, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.141.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1472, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.138.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1440, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.135.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1408, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.132.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1376, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.129.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1344, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.126.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1312, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.123.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1280, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.120.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1248, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.117.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1216, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.114.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1184, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.111.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1152, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.108.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1120, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.105.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1088, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.102.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1056, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.99.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 1024, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.96.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 992, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.93.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 960, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.90.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 928, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.87.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 896, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.84.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 864, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.81.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 832, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.78.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 800, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.75.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 768, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.72.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 736, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.69.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 704, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.66.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 672, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.63.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 640, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.60.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 608, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.57.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 576, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.54.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 544, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.51.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 512, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.48.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 480, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.45.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 448, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.42.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 416, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.39.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 384, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.36.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 352, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.33.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 320, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.30.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 288, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.27.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 256, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.24.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 224, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.21.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 192, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.18.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 160, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.15.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 128, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.12.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 96, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.9.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 64, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.6.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 32, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata float %acc.sroa.0.1, metadata !360, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment, 0, 32)), !dbg !342		; visa id: 445
  call void @llvm.dbg.value(metadata i32 0, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 445
  call void @llvm.dbg.value(metadata i32 0, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 445
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 445
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 445
  %mul49 = fmul float %acc.sroa.0.1, %alpha, !dbg !392		; visa id: 446
  %mul51 = mul nsw i32 %mul, %n, !dbg !397		; visa id: 447
  %add52 = add nsw i32 %mul51, %mul2, !dbg !398		; visa id: 448
  %79 = shl i32 %add52, 2, !dbg !399		; visa id: 449
  %80 = add i32 %79, %bufferOffset2, !dbg !399		; visa id: 450
  %81 = inttoptr i32 %80 to float addrspace(131074)*, !dbg !400		; visa id: 451
  store float %mul49, float addrspace(131074)* %81, align 4, !dbg !400		; visa id: 451
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 454
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 454
  %mul49.1 = fmul float %acc.sroa.6.1, %alpha, !dbg !392		; visa id: 455
  %82 = or i32 %79, 4, !dbg !399		; visa id: 456
  %83 = add i32 %82, %bufferOffset2, !dbg !399		; visa id: 457
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 459
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 459
  %mul49.2 = fmul float %acc.sroa.9.1, %alpha, !dbg !392		; visa id: 460
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 462
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 462
  %mul49.3 = fmul float %acc.sroa.12.1, %alpha, !dbg !392		; visa id: 463
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 465
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 465
  %mul49.4 = fmul float %acc.sroa.15.1, %alpha, !dbg !392		; visa id: 466
  %84 = insertelement <4 x float> undef, float %mul49.1, i32 0, !dbg !400		; visa id: 467
  %85 = insertelement <4 x float> %84, float %mul49.2, i32 1, !dbg !400		; visa id: 468
  %86 = insertelement <4 x float> %85, float %mul49.3, i32 2, !dbg !400		; visa id: 469
  %87 = insertelement <4 x float> %86, float %mul49.4, i32 3, !dbg !400		; visa id: 470
  %88 = inttoptr i32 %83 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 471
  store <4 x float> %87, <4 x float> addrspace(131074)* %88, align 4, !dbg !400		; visa id: 471
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 474
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 474
  %mul49.5 = fmul float %acc.sroa.18.1, %alpha, !dbg !392		; visa id: 475
  %89 = or i32 %79, 20, !dbg !399		; visa id: 476
  %90 = add i32 %89, %bufferOffset2, !dbg !399		; visa id: 477
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 479
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 479
  %mul49.6 = fmul float %acc.sroa.21.1, %alpha, !dbg !392		; visa id: 480
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 482
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 482
  %mul49.7 = fmul float %acc.sroa.24.1, %alpha, !dbg !392		; visa id: 483
  %91 = insertelement <3 x float> undef, float %mul49.5, i32 0, !dbg !400		; visa id: 484
  %92 = insertelement <3 x float> %91, float %mul49.6, i32 1, !dbg !400		; visa id: 485
  %93 = insertelement <3 x float> %92, float %mul49.7, i32 2, !dbg !400		; visa id: 486
  %94 = inttoptr i32 %90 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 487
  store <3 x float> %93, <3 x float> addrspace(131074)* %94, align 4, !dbg !400		; visa id: 487
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 490
  call void @llvm.dbg.value(metadata i32 1, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 490
  call void @llvm.dbg.value(metadata i32 1, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 490
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 490
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 490
  %mul49.166 = fmul float %acc.sroa.27.1, %alpha, !dbg !392		; visa id: 491
  %mul51.168 = mul nsw i32 %.hoist482, %n, !dbg !397		; visa id: 492
  %add52.169 = add nsw i32 %mul51.168, %mul2, !dbg !398		; visa id: 493
  %95 = shl i32 %add52.169, 2, !dbg !399		; visa id: 494
  %96 = add i32 %95, %bufferOffset2, !dbg !399		; visa id: 495
  %97 = inttoptr i32 %96 to float addrspace(131074)*, !dbg !400		; visa id: 496
  store float %mul49.166, float addrspace(131074)* %97, align 4, !dbg !400		; visa id: 496
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 499
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 499
  %mul49.1.1 = fmul float %acc.sroa.30.1, %alpha, !dbg !392		; visa id: 500
  %98 = add i32 %95, 4, !dbg !399		; visa id: 501
  %99 = add i32 %98, %bufferOffset2, !dbg !399		; visa id: 502
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 504
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 504
  %mul49.2.1 = fmul float %acc.sroa.33.1, %alpha, !dbg !392		; visa id: 505
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 507
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 507
  %mul49.3.1 = fmul float %acc.sroa.36.1, %alpha, !dbg !392		; visa id: 508
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 510
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 510
  %mul49.4.1 = fmul float %acc.sroa.39.1, %alpha, !dbg !392		; visa id: 511
  %100 = insertelement <4 x float> undef, float %mul49.1.1, i32 0, !dbg !400		; visa id: 512
  %101 = insertelement <4 x float> %100, float %mul49.2.1, i32 1, !dbg !400		; visa id: 513
  %102 = insertelement <4 x float> %101, float %mul49.3.1, i32 2, !dbg !400		; visa id: 514
  %103 = insertelement <4 x float> %102, float %mul49.4.1, i32 3, !dbg !400		; visa id: 515
  %104 = inttoptr i32 %99 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 516
  store <4 x float> %103, <4 x float> addrspace(131074)* %104, align 4, !dbg !400		; visa id: 516
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 519
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 519
  %mul49.5.1 = fmul float %acc.sroa.42.1, %alpha, !dbg !392		; visa id: 520
  %105 = add i32 %95, 20, !dbg !399		; visa id: 521
  %106 = add i32 %105, %bufferOffset2, !dbg !399		; visa id: 522
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 524
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 524
  %mul49.6.1 = fmul float %acc.sroa.45.1, %alpha, !dbg !392		; visa id: 525
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 527
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 527
  %mul49.7.1 = fmul float %acc.sroa.48.1, %alpha, !dbg !392		; visa id: 528
  %107 = insertelement <3 x float> undef, float %mul49.5.1, i32 0, !dbg !400		; visa id: 529
  %108 = insertelement <3 x float> %107, float %mul49.6.1, i32 1, !dbg !400		; visa id: 530
  %109 = insertelement <3 x float> %108, float %mul49.7.1, i32 2, !dbg !400		; visa id: 531
  %110 = inttoptr i32 %106 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 532
  store <3 x float> %109, <3 x float> addrspace(131074)* %110, align 4, !dbg !400		; visa id: 532
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 535
  call void @llvm.dbg.value(metadata i32 2, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 535
  call void @llvm.dbg.value(metadata i32 2, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 535
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 535
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 535
  %mul49.274 = fmul float %acc.sroa.51.1, %alpha, !dbg !392		; visa id: 536
  %mul51.276 = mul nsw i32 %.hoist481, %n, !dbg !397		; visa id: 537
  %add52.277 = add nsw i32 %mul51.276, %mul2, !dbg !398		; visa id: 538
  %111 = shl i32 %add52.277, 2, !dbg !399		; visa id: 539
  %112 = add i32 %111, %bufferOffset2, !dbg !399		; visa id: 540
  %113 = inttoptr i32 %112 to float addrspace(131074)*, !dbg !400		; visa id: 541
  store float %mul49.274, float addrspace(131074)* %113, align 4, !dbg !400		; visa id: 541
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 544
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 544
  %mul49.1.2 = fmul float %acc.sroa.54.1, %alpha, !dbg !392		; visa id: 545
  %114 = add i32 %111, 4, !dbg !399		; visa id: 546
  %115 = add i32 %114, %bufferOffset2, !dbg !399		; visa id: 547
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 549
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 549
  %mul49.2.2 = fmul float %acc.sroa.57.1, %alpha, !dbg !392		; visa id: 550
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 552
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 552
  %mul49.3.2 = fmul float %acc.sroa.60.1, %alpha, !dbg !392		; visa id: 553
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 555
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 555
  %mul49.4.2 = fmul float %acc.sroa.63.1, %alpha, !dbg !392		; visa id: 556
  %116 = insertelement <4 x float> undef, float %mul49.1.2, i32 0, !dbg !400		; visa id: 557
  %117 = insertelement <4 x float> %116, float %mul49.2.2, i32 1, !dbg !400		; visa id: 558
  %118 = insertelement <4 x float> %117, float %mul49.3.2, i32 2, !dbg !400		; visa id: 559
  %119 = insertelement <4 x float> %118, float %mul49.4.2, i32 3, !dbg !400		; visa id: 560
  %120 = inttoptr i32 %115 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 561
  store <4 x float> %119, <4 x float> addrspace(131074)* %120, align 4, !dbg !400		; visa id: 561
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 564
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 564
  %mul49.5.2 = fmul float %acc.sroa.66.1, %alpha, !dbg !392		; visa id: 565
  %121 = add i32 %111, 20, !dbg !399		; visa id: 566
  %122 = add i32 %121, %bufferOffset2, !dbg !399		; visa id: 567
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 569
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 569
  %mul49.6.2 = fmul float %acc.sroa.69.1, %alpha, !dbg !392		; visa id: 570
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 572
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 572
  %mul49.7.2 = fmul float %acc.sroa.72.1, %alpha, !dbg !392		; visa id: 573
  %123 = insertelement <3 x float> undef, float %mul49.5.2, i32 0, !dbg !400		; visa id: 574
  %124 = insertelement <3 x float> %123, float %mul49.6.2, i32 1, !dbg !400		; visa id: 575
  %125 = insertelement <3 x float> %124, float %mul49.7.2, i32 2, !dbg !400		; visa id: 576
  %126 = inttoptr i32 %122 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 577
  store <3 x float> %125, <3 x float> addrspace(131074)* %126, align 4, !dbg !400		; visa id: 577
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 580
  call void @llvm.dbg.value(metadata i32 3, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 580
  call void @llvm.dbg.value(metadata i32 3, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 580
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 580
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 580
  %mul49.382 = fmul float %acc.sroa.75.1, %alpha, !dbg !392		; visa id: 581
  %mul51.384 = mul nsw i32 %.hoist480, %n, !dbg !397		; visa id: 582
  %add52.385 = add nsw i32 %mul51.384, %mul2, !dbg !398		; visa id: 583
  %127 = shl i32 %add52.385, 2, !dbg !399		; visa id: 584
  %128 = add i32 %127, %bufferOffset2, !dbg !399		; visa id: 585
  %129 = inttoptr i32 %128 to float addrspace(131074)*, !dbg !400		; visa id: 586
  store float %mul49.382, float addrspace(131074)* %129, align 4, !dbg !400		; visa id: 586
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 589
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 589
  %mul49.1.3 = fmul float %acc.sroa.78.1, %alpha, !dbg !392		; visa id: 590
  %130 = add i32 %127, 4, !dbg !399		; visa id: 591
  %131 = add i32 %130, %bufferOffset2, !dbg !399		; visa id: 592
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 594
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 594
  %mul49.2.3 = fmul float %acc.sroa.81.1, %alpha, !dbg !392		; visa id: 595
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 597
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 597
  %mul49.3.3 = fmul float %acc.sroa.84.1, %alpha, !dbg !392		; visa id: 598
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 600
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 600
  %mul49.4.3 = fmul float %acc.sroa.87.1, %alpha, !dbg !392		; visa id: 601
  %132 = insertelement <4 x float> undef, float %mul49.1.3, i32 0, !dbg !400		; visa id: 602
  %133 = insertelement <4 x float> %132, float %mul49.2.3, i32 1, !dbg !400		; visa id: 603
  %134 = insertelement <4 x float> %133, float %mul49.3.3, i32 2, !dbg !400		; visa id: 604
  %135 = insertelement <4 x float> %134, float %mul49.4.3, i32 3, !dbg !400		; visa id: 605
  %136 = inttoptr i32 %131 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 606
  store <4 x float> %135, <4 x float> addrspace(131074)* %136, align 4, !dbg !400		; visa id: 606
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 609
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 609
  %mul49.5.3 = fmul float %acc.sroa.90.1, %alpha, !dbg !392		; visa id: 610
  %137 = add i32 %127, 20, !dbg !399		; visa id: 611
  %138 = add i32 %137, %bufferOffset2, !dbg !399		; visa id: 612
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 614
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 614
  %mul49.6.3 = fmul float %acc.sroa.93.1, %alpha, !dbg !392		; visa id: 615
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 617
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 617
  %mul49.7.3 = fmul float %acc.sroa.96.1, %alpha, !dbg !392		; visa id: 618
  %139 = insertelement <3 x float> undef, float %mul49.5.3, i32 0, !dbg !400		; visa id: 619
  %140 = insertelement <3 x float> %139, float %mul49.6.3, i32 1, !dbg !400		; visa id: 620
  %141 = insertelement <3 x float> %140, float %mul49.7.3, i32 2, !dbg !400		; visa id: 621
  %142 = inttoptr i32 %138 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 622
  store <3 x float> %141, <3 x float> addrspace(131074)* %142, align 4, !dbg !400		; visa id: 622
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 625
  call void @llvm.dbg.value(metadata i32 4, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 625
  call void @llvm.dbg.value(metadata i32 4, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 625
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 625
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 625
  %mul49.490 = fmul float %acc.sroa.99.1, %alpha, !dbg !392		; visa id: 626
  %mul51.492 = mul nsw i32 %.hoist479, %n, !dbg !397		; visa id: 627
  %add52.493 = add nsw i32 %mul51.492, %mul2, !dbg !398		; visa id: 628
  %143 = shl i32 %add52.493, 2, !dbg !399		; visa id: 629
  %144 = add i32 %143, %bufferOffset2, !dbg !399		; visa id: 630
  %145 = inttoptr i32 %144 to float addrspace(131074)*, !dbg !400		; visa id: 631
  store float %mul49.490, float addrspace(131074)* %145, align 4, !dbg !400		; visa id: 631
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 634
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 634
  %mul49.1.4 = fmul float %acc.sroa.102.1, %alpha, !dbg !392		; visa id: 635
  %146 = add i32 %143, 4, !dbg !399		; visa id: 636
  %147 = add i32 %146, %bufferOffset2, !dbg !399		; visa id: 637
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 639
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 639
  %mul49.2.4 = fmul float %acc.sroa.105.1, %alpha, !dbg !392		; visa id: 640
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 642
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 642
  %mul49.3.4 = fmul float %acc.sroa.108.1, %alpha, !dbg !392		; visa id: 643
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 645
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 645
  %mul49.4.4 = fmul float %acc.sroa.111.1, %alpha, !dbg !392		; visa id: 646
  %148 = insertelement <4 x float> undef, float %mul49.1.4, i32 0, !dbg !400		; visa id: 647
  %149 = insertelement <4 x float> %148, float %mul49.2.4, i32 1, !dbg !400		; visa id: 648
  %150 = insertelement <4 x float> %149, float %mul49.3.4, i32 2, !dbg !400		; visa id: 649
  %151 = insertelement <4 x float> %150, float %mul49.4.4, i32 3, !dbg !400		; visa id: 650
  %152 = inttoptr i32 %147 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 651
  store <4 x float> %151, <4 x float> addrspace(131074)* %152, align 4, !dbg !400		; visa id: 651
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 654
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 654
  %mul49.5.4 = fmul float %acc.sroa.114.1, %alpha, !dbg !392		; visa id: 655
  %153 = add i32 %143, 20, !dbg !399		; visa id: 656
  %154 = add i32 %153, %bufferOffset2, !dbg !399		; visa id: 657
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 659
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 659
  %mul49.6.4 = fmul float %acc.sroa.117.1, %alpha, !dbg !392		; visa id: 660
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 662
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 662
  %mul49.7.4 = fmul float %acc.sroa.120.1, %alpha, !dbg !392		; visa id: 663
  %155 = insertelement <3 x float> undef, float %mul49.5.4, i32 0, !dbg !400		; visa id: 664
  %156 = insertelement <3 x float> %155, float %mul49.6.4, i32 1, !dbg !400		; visa id: 665
  %157 = insertelement <3 x float> %156, float %mul49.7.4, i32 2, !dbg !400		; visa id: 666
  %158 = inttoptr i32 %154 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 667
  store <3 x float> %157, <3 x float> addrspace(131074)* %158, align 4, !dbg !400		; visa id: 667
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 670
  call void @llvm.dbg.value(metadata i32 5, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 670
  call void @llvm.dbg.value(metadata i32 5, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 670
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 670
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 670
  %mul49.598 = fmul float %acc.sroa.123.1, %alpha, !dbg !392		; visa id: 671
  %mul51.5100 = mul nsw i32 %.hoist478, %n, !dbg !397		; visa id: 672
  %add52.5101 = add nsw i32 %mul51.5100, %mul2, !dbg !398		; visa id: 673
  %159 = shl i32 %add52.5101, 2, !dbg !399		; visa id: 674
  %160 = add i32 %159, %bufferOffset2, !dbg !399		; visa id: 675
  %161 = inttoptr i32 %160 to float addrspace(131074)*, !dbg !400		; visa id: 676
  store float %mul49.598, float addrspace(131074)* %161, align 4, !dbg !400		; visa id: 676
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 679
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 679
  %mul49.1.5 = fmul float %acc.sroa.126.1, %alpha, !dbg !392		; visa id: 680
  %162 = add i32 %159, 4, !dbg !399		; visa id: 681
  %163 = add i32 %162, %bufferOffset2, !dbg !399		; visa id: 682
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 684
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 684
  %mul49.2.5 = fmul float %acc.sroa.129.1, %alpha, !dbg !392		; visa id: 685
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 687
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 687
  %mul49.3.5 = fmul float %acc.sroa.132.1, %alpha, !dbg !392		; visa id: 688
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 690
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 690
  %mul49.4.5 = fmul float %acc.sroa.135.1, %alpha, !dbg !392		; visa id: 691
  %164 = insertelement <4 x float> undef, float %mul49.1.5, i32 0, !dbg !400		; visa id: 692
  %165 = insertelement <4 x float> %164, float %mul49.2.5, i32 1, !dbg !400		; visa id: 693
  %166 = insertelement <4 x float> %165, float %mul49.3.5, i32 2, !dbg !400		; visa id: 694
  %167 = insertelement <4 x float> %166, float %mul49.4.5, i32 3, !dbg !400		; visa id: 695
  %168 = inttoptr i32 %163 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 696
  store <4 x float> %167, <4 x float> addrspace(131074)* %168, align 4, !dbg !400		; visa id: 696
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 699
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 699
  %mul49.5.5 = fmul float %acc.sroa.138.1, %alpha, !dbg !392		; visa id: 700
  %169 = add i32 %159, 20, !dbg !399		; visa id: 701
  %170 = add i32 %169, %bufferOffset2, !dbg !399		; visa id: 702
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 704
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 704
  %mul49.6.5 = fmul float %acc.sroa.141.1, %alpha, !dbg !392		; visa id: 705
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 707
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 707
  %mul49.7.5 = fmul float %acc.sroa.144.1, %alpha, !dbg !392		; visa id: 708
  %171 = insertelement <3 x float> undef, float %mul49.5.5, i32 0, !dbg !400		; visa id: 709
  %172 = insertelement <3 x float> %171, float %mul49.6.5, i32 1, !dbg !400		; visa id: 710
  %173 = insertelement <3 x float> %172, float %mul49.7.5, i32 2, !dbg !400		; visa id: 711
  %174 = inttoptr i32 %170 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 712
  store <3 x float> %173, <3 x float> addrspace(131074)* %174, align 4, !dbg !400		; visa id: 712
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 715
  call void @llvm.dbg.value(metadata i32 6, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 715
  call void @llvm.dbg.value(metadata i32 6, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 715
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 715
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 715
  %mul49.6106 = fmul float %acc.sroa.147.1, %alpha, !dbg !392		; visa id: 716
  %mul51.6108 = mul nsw i32 %.hoist477, %n, !dbg !397		; visa id: 717
  %add52.6109 = add nsw i32 %mul51.6108, %mul2, !dbg !398		; visa id: 718
  %175 = shl i32 %add52.6109, 2, !dbg !399		; visa id: 719
  %176 = add i32 %175, %bufferOffset2, !dbg !399		; visa id: 720
  %177 = inttoptr i32 %176 to float addrspace(131074)*, !dbg !400		; visa id: 721
  store float %mul49.6106, float addrspace(131074)* %177, align 4, !dbg !400		; visa id: 721
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 724
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 724
  %mul49.1.6 = fmul float %acc.sroa.150.1, %alpha, !dbg !392		; visa id: 725
  %178 = add i32 %175, 4, !dbg !399		; visa id: 726
  %179 = add i32 %178, %bufferOffset2, !dbg !399		; visa id: 727
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 729
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 729
  %mul49.2.6 = fmul float %acc.sroa.153.1, %alpha, !dbg !392		; visa id: 730
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 732
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 732
  %mul49.3.6 = fmul float %acc.sroa.156.1, %alpha, !dbg !392		; visa id: 733
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 735
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 735
  %mul49.4.6 = fmul float %acc.sroa.159.1, %alpha, !dbg !392		; visa id: 736
  %180 = insertelement <4 x float> undef, float %mul49.1.6, i32 0, !dbg !400		; visa id: 737
  %181 = insertelement <4 x float> %180, float %mul49.2.6, i32 1, !dbg !400		; visa id: 738
  %182 = insertelement <4 x float> %181, float %mul49.3.6, i32 2, !dbg !400		; visa id: 739
  %183 = insertelement <4 x float> %182, float %mul49.4.6, i32 3, !dbg !400		; visa id: 740
  %184 = inttoptr i32 %179 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 741
  store <4 x float> %183, <4 x float> addrspace(131074)* %184, align 4, !dbg !400		; visa id: 741
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 744
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 744
  %mul49.5.6 = fmul float %acc.sroa.162.1, %alpha, !dbg !392		; visa id: 745
  %185 = add i32 %175, 20, !dbg !399		; visa id: 746
  %186 = add i32 %185, %bufferOffset2, !dbg !399		; visa id: 747
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 749
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 749
  %mul49.6.6 = fmul float %acc.sroa.165.1, %alpha, !dbg !392		; visa id: 750
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 752
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 752
  %mul49.7.6 = fmul float %acc.sroa.168.1, %alpha, !dbg !392		; visa id: 753
  %187 = insertelement <3 x float> undef, float %mul49.5.6, i32 0, !dbg !400		; visa id: 754
  %188 = insertelement <3 x float> %187, float %mul49.6.6, i32 1, !dbg !400		; visa id: 755
  %189 = insertelement <3 x float> %188, float %mul49.7.6, i32 2, !dbg !400		; visa id: 756
  %190 = inttoptr i32 %186 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 757
  store <3 x float> %189, <3 x float> addrspace(131074)* %190, align 4, !dbg !400		; visa id: 757
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 760
  call void @llvm.dbg.value(metadata i32 7, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 760
  call void @llvm.dbg.value(metadata i32 7, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 760
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 760
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 760
  %mul49.7114 = fmul float %acc.sroa.171.1, %alpha, !dbg !392		; visa id: 761
  %mul51.7116 = mul nsw i32 %.hoist, %n, !dbg !397		; visa id: 762
  %add52.7117 = add nsw i32 %mul51.7116, %mul2, !dbg !398		; visa id: 763
  %191 = shl i32 %add52.7117, 2, !dbg !399		; visa id: 764
  %192 = add i32 %191, %bufferOffset2, !dbg !399		; visa id: 765
  %193 = inttoptr i32 %192 to float addrspace(131074)*, !dbg !400		; visa id: 766
  store float %mul49.7114, float addrspace(131074)* %193, align 4, !dbg !400		; visa id: 766
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 769
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 769
  %mul49.1.7 = fmul float %acc.sroa.174.1, %alpha, !dbg !392		; visa id: 770
  %194 = add i32 %191, 4, !dbg !399		; visa id: 771
  %195 = add i32 %194, %bufferOffset2, !dbg !399		; visa id: 772
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 774
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 774
  %mul49.2.7 = fmul float %acc.sroa.177.1, %alpha, !dbg !392		; visa id: 775
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 777
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 777
  %mul49.3.7 = fmul float %acc.sroa.180.1, %alpha, !dbg !392		; visa id: 778
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 780
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 780
  %mul49.4.7 = fmul float %acc.sroa.183.1, %alpha, !dbg !392		; visa id: 781
  %196 = insertelement <4 x float> undef, float %mul49.1.7, i32 0, !dbg !400		; visa id: 782
  %197 = insertelement <4 x float> %196, float %mul49.2.7, i32 1, !dbg !400		; visa id: 783
  %198 = insertelement <4 x float> %197, float %mul49.3.7, i32 2, !dbg !400		; visa id: 784
  %199 = insertelement <4 x float> %198, float %mul49.4.7, i32 3, !dbg !400		; visa id: 785
  %200 = inttoptr i32 %195 to <4 x float> addrspace(131074)*, !dbg !400		; visa id: 786
  store <4 x float> %199, <4 x float> addrspace(131074)* %200, align 4, !dbg !400		; visa id: 786
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 789
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 789
  %mul49.5.7 = fmul float %acc.sroa.186.1, %alpha, !dbg !392		; visa id: 790
  %201 = add i32 %191, 20, !dbg !399		; visa id: 791
  %202 = add i32 %201, %bufferOffset2, !dbg !399		; visa id: 792
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 794
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 794
  %mul49.6.7 = fmul float %acc.sroa.189.1, %alpha, !dbg !392		; visa id: 795
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 797
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 797
  %mul49.7.7 = fmul float %acc.sroa.192.1, %alpha, !dbg !392		; visa id: 798
  %203 = insertelement <3 x float> undef, float %mul49.5.7, i32 0, !dbg !400		; visa id: 799
  %204 = insertelement <3 x float> %203, float %mul49.6.7, i32 1, !dbg !400		; visa id: 800
  %205 = insertelement <3 x float> %204, float %mul49.7.7, i32 2, !dbg !400		; visa id: 801
  %206 = inttoptr i32 %202 to <3 x float> addrspace(131074)*, !dbg !400		; visa id: 802
  store <3 x float> %205, <3 x float> addrspace(131074)* %206, align 4, !dbg !400		; visa id: 802
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !396		; visa id: 805
  call void @llvm.dbg.value(metadata i32 8, metadata !393, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !394		; visa id: 805
  ret void, !dbg !401		; visa id: 806
}
