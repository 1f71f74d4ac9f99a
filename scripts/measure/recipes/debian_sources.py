"""The projects whose OpenCL C is only in Debian's source packages."""

from __future__ import annotations

from measure.recipes.kinds import ADJUST, HELD_OUT, Origin, Project, Recipe, defines, file


def _pair(name: str, extra: str, kernel: str, targets: str, precision: str = "SINGLE") -> Recipe:
    """Join one of LAMMPS's force fields with its headers, as its makefile does."""
    parts = ("lal_preprocessor.h", "lal_aux_fun1.h", *(f"lal_{each}" for each in extra.split()))
    return Recipe(name, parts, kernel, targets, f"-D_{precision}_{precision}")


def _nonbonded(name: str, targets: str, macros: str) -> Recipe:
    path = "gromacs/nbnxm/opencl/nbnxm_ocl_kernel.clh"
    return file(name, path, "nbnxn_kernel", targets, defines(macros))


def _magick(name: str, kernel: str, targets: str) -> Recipe:
    return file(name, "accelerate-kernels-private.h", kernel, targets)


def _patches(name: str, targets: str, length: int) -> Recipe:
    parts = (*(f"patchBasisCommon{each}.h" for each in ("Types", "", "Eval")), "clKernel.cl")
    sizes = " ".join(f"{each}={length}" for each in ("LENGTH", "SRC_STRIDE", "DST_STRIDE"))
    return Recipe(name, parts, "computePatches", targets, defines(sizes))


_LAMMPS = "-w -cl-mad-enable -cl-fast-relaxed-math " + defines(
    "CONFIG_ID=500 SIMD_SIZE=8 MEM_THREADS=16 SHUFFLE_AVAIL=1 FAST_MATH=1 THREADS_PER_ATOM=4 "
    "THREADS_PER_CHARGE=8 THREADS_PER_THREE=1 BLOCK_PAIR=64 BLOCK_BIO_PAIR=64 BLOCK_ELLIPSE=64 "
    "MAX_SHARED_TYPES=8 MAX_BIO_SHARED_TYPES=128 EVFLAG=1"
)
_GROMACS = "-w -I{folder} -I{folder}/gromacs/nbnxm/opencl -cl-fast-relaxed-math " + defines(
    "_INTEL_SOURCE_ c_nbnxnGpuClusterSize=8 NBNXM_MIN_DISTANCE_SQUARED_VALUE_FLOAT=3.82e-07f "
    "c_nbnxnGpuNumClusterPerSupercluster=8 c_nbnxnGpuJgroupSize=4 c_centralShiftIndex=22 "
    "IATYPE_SHMEM"
)
_GROMACS_EDITS = (
    # The block read that this turns on does not compile at SIMD32.
    (r"\A", "#undef cl_intel_subgroups\n"),
    (r"(?s)#ifdef cl_intel_required_subgroup_size.*?#endif\n +\(", "kernel void nbnxn_kernel("),
)
_MAGICK = "-w -cl-single-precision-constant -cl-mad-enable " + defines(
    "CLQuantum=ushort CLSignedQuantum=short CLPixelType=ushort4 QuantumRange=65535.0f "
    "QuantumScale=0.000015f CharQuantumScale=257.0f MagickEpsilon=1e-12f MagickPI=3.141593f "
    "MaxMap=65535 MAGICKCORE_QUANTUM_DEPTH=16 MAGICKCORE_OPENCL_SUPPORT"
)
_MAGICK_EDITS = (
    (r"(?m)^ *;? *const char\* accelerateKernels2? =|^#define (OPENCL_|STRINGIFY).*", ""),
    (r"OPENCL_DEFINE\((\w+(?:\(.*?\))?),(.*)\)", r"#define \1 \2"),
    (r"OPENCL_IF(\(.*\))", r"#if \1"),
    (r"OPENCL_ELIF(\(.*\))", r"#elif \1"),
    (r"OPENCL_ELSE\(\)", "#else"),
    (r"OPENCL_ENDIF\(\)", "#endif"),
    (r"\\n\s*(#.*?)\\n", r"\1"),
    (r"(?ms)STRINGIFY\((.*?)^\s*\)\s*$", r"\1"),
)

PROJECTS = (
    Project("gromacs", HELD_OUT, ("gromacs",), (
        _nonbonded("ewald", "dg2/16 dg2/32 pvc/32", "EL_EWALD_ANA LJ_COMB_GEOM"),
        _nonbonded("table", "dg2/32 pvc/32 tgllp/32",
                   "EL_EWALD_TAB LJ_FORCE_SWITCH CALC_ENERGIES PRUNE_NBL"),
        _nonbonded("field", "dg2/32 pvc/32 skl/16", "EL_RF LJ_EWALD_COMB_LB CALC_ENERGIES"),
    ), Origin.DEBIAN_SOURCE, "gromacs-*/src", options=_GROMACS, edits=_GROMACS_EDITS),
    Project("imagemagick", ADJUST, ("imagemagick",), (
        _magick("rows", "ResizeHorizontalFilter", "dg2/32 skl/32"),
        _magick("columns", "ResizeVerticalFilter", "dg2/32 tgllp/32"),
    ), Origin.DEBIAN_SOURCE, "ImageMagick-*/magick", options=_MAGICK, edits=_MAGICK_EDITS),
    Project("lammps", HELD_OUT, ("lammps",), (
        _pair("gayberne", "ellipsoid_extra.h gayberne.cu", "k_gayberne", "dg2/32 pvc/32 tgllp/16"),
        _pair("tersoff", "tersoff_extra.h tersoff.cu", "k_tersoff_zeta", "pvc/32", "DOUBLE"),
        _pair("triples", "sw.cu", "k_sw_three_center", "dg2/32"),
        _pair("dipole", "dipole_lj.cu", "k_dipole_lj", "dg2/32 skl/32"),
        _pair("charmm", "charmm_long.cu", "k_charmm_long_fast", "pvc/32", "DOUBLE"),
    ), Origin.DEBIAN_SOURCE, "lammps-*/lib/gpu", options=_LAMMPS),
    Project("opensubdiv", HELD_OUT, ("opensubdiv",), (
        _patches("points", "dg2/16 dg2/32 pvc/32 skl/16", 3),
        _patches("texture", "pvc/32 tgllp/16", 2),
    ), Origin.DEBIAN_SOURCE, "opensubdiv-*/opensubdiv/osd", options="-w -DOSD_PATCH_BASIS_OPENCL"),
)  # fmt: skip
