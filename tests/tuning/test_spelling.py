from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform
from grfscope.target.switches import NO_RETRY
from grfscope.tuning.changes import AS_IT_IS, REGISTERS, SIMD, Edit
from grfscope.tuning.spelling import Tool, spell

DG2 = Machine(find_platform("dg2"), 32, 128)


def test_a_target_is_set_per_kernel_where_the_tool_can_do_that():
    lines = spell(AS_IT_IS.plus(Edit(REGISTERS, 256), Edit(SIMD, 16)), DG2, "dg2").by_tool
    assert lines[Tool.OCLOC][-1] == 'ocloc compile … -options "-cl-intel-256-GRF-per-thread"'
    assert "grf_size<256>" in lines[Tool.SYCL][-1] and "size(16)" in lines[Tool.SYCL][0]
    assert '-Xs "-device dg2 -options -ze-opt-large-register-file"' in lines[Tool.SYCL_AOT][-1]
    assert lines[Tool.TRITON] == ('kernel[grid](…, grf_mode="256", warp_size=16)',)


def test_variables_reach_the_program_that_compiles():
    lines = spell(AS_IT_IS.plus(NO_RETRY, Edit("colour.new_spill_cost", True)), DG2).by_tool
    variables = "IGC_VISAOptions='-newspillcost' IGC_DisableRecompilation=1 "
    programs = [line.removeprefix(variables).split()[0] for [line] in lines.values()]
    assert programs == ["ocloc", "./program", "icpx", "TRITON_ALWAYS_COMPILE=1"]


def test_only_what_the_compiler_has_a_flag_for_is_spelled():
    machine = Machine(find_platform("ptl"), 16, 128)
    change = AS_IT_IS.plus(Edit("grf-spill.fail_safe_round", 7), Edit(REGISTERS, 160))
    assert spell(change, machine).settings[::2] == (
        '-options "-ze-exp-register-file-size=160"',
        "IGC_VISAOptions='-failSafeRALimit 6'",
    )
    assert not spell(change.plus(Edit("remat.max_uses", 0)), machine).by_tool


def test_the_vector_compiler_takes_finalizer_options_among_its_own():
    machine = Machine(find_platform("dg2"), 1, 128, is_cm=True)
    spelling = spell(AS_IT_IS.plus(Edit("remat", False)), machine)
    assert spelling.settings[0] == "-options \"-Xfinalizer '-noremat'\""
