"""Build the Cython modules and link lexbor into those that call it. Metadata is in pyproject.toml."""

import gc
import hashlib
import multiprocessing
import os
import runpy
import shutil
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("turbohtml_lexbor")
ALIAS = Path("turbohtml")
# PyPI's unrelated turbohtml owns site-packages/turbohtml, so a wheel has the alias here, and a .pth file names it.
ALIAS_HOME = f"{PACKAGE}.alias"
LEXBOR = runpy.run_path("vendor/unpack.py")["lexbor_root"]()
SYSTEM = sysconfig.get_platform().partition("-")[0]  # of the target, which _PYTHON_HOST_PLATFORM names in a cross build
PORT = f"ports/{'windows_nt' if SYSTEM == 'win' else 'posix'}/lexbor/core/memory.c"

# Each part is compiled as one translation unit, which lets the compiler inline across lexbor's files.
LEXBOR_PARTS = {
    "html": ["core", PORT, "tag", "ns", "dom", "html"],
    "css": ["css"],
    "encoding": ["encoding"],
}
# Nothing refers to these, which would be a quarter of the html part.
LEXBOR_UNUSED = {"html/serialize.c", "html/serialize_ext.c", "core/avl.c", "core/bst_map.c"}
LEXBOR_HOOKS = {part: (PACKAGE / "_html" / f"lexbor_{part}_hook.h").read_text("utf-8") for part in ("html", "css")}
# The modules that call lexbor, and the parts that each is linked with.
LINKS_LEXBOR = {
    "_html.parser": ["html"],
    "_html.encoding": ["encoding", "html"],
    "_html.selectors": ["css", "html"],
}
# Cython generates this module, which holds the helper code that it would otherwise repeat in every other.
CYTHON_HELPERS = f"{PACKAGE}._base.cython_helpers"
C_SOURCES = {
    "_html.parser": [f"_html/fast/{name}.c" for name in ("names", "direct", "handover", "portable", "native", "avx2")],
}
# Units whose names start with one of these run seldom, or spend their time in Python's own functions. They take -O1,
# which compiles a third sooner. The rest take -O2, which runs as fast as -O3.
LIGHTLY_OPTIMISED = (
    "css",
    "_base.bounds",
    "_base.cython_helpers",
    "_base.record",
    "_entities.",
    "_linked_data",
    "_summaries.preview.",
    "audit.",
    "extruct._compat.tags",
)

# A list for -fsanitize=, such as "address,undefined". It also turns the pooling allocator off.
SANITIZE = os.environ.get("TURBOHTML_SANITIZE", "")
MACROS = [("LEXBOR_STATIC", None)]
if SANITIZE:
    MACROS += [("TH_SANITIZE", "1"), ("LEXBOR_HAVE_ADDRESS_SANITIZER", None)]
    MACROS += [("CYTHON_VECTORCALL_TPNEW", "0")]  # which adds 0 to NULL for `__new__`, and clang reports that

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for help(); arguments get their own, clearer checks
    "auto_pickle": False,
    "autotestdict": False,
    "boundscheck": False,
    "cdivision": True,
    "freethreading_compatible": True,
}


def compiler_flags(compiler_type: str, unit: str) -> tuple[list[str], list[str]]:
    """Return the flags for compiling and for linking a module or a part of lexbor."""
    if compiler_type == "msvc":
        return ["/O2", "/Gy", "/utf-8"], ["/OPT:REF"]
    # Hidden symbols let another copy of lexbor, such as selectolax's, live in the same process.
    compiling = ["-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"]
    compiling += ["-Wno-sign-compare", "-Wno-unused-function"]  # both only ever in what Cython writes
    compiling += ["-fno-plt"] if SYSTEM == "linux" else []
    linking = ["-Wl,-dead_strip" if SYSTEM == "macosx" else "-Wl,--gc-sections"]
    if SANITIZE:
        sanitizing = [f"-fsanitize={SANITIZE}", "-fno-sanitize-recover=all"]
        # -Og compiles in half the time of -O1.
        return [*compiling, *sanitizing, "-Og", "-g1", "-fno-omit-frame-pointer", "-fno-wrapv"], linking + sanitizing
    # Without vector loops, `graph` takes 1.6 times as long.
    compiling += ["-O1"] if unit.startswith(LIGHTLY_OPTIMISED) else ["-O2", "-ftree-vectorize"]
    return [*compiling, "-g1" if os.environ.get("TURBOHTML_PROFILE") else "-g0"], linking


class BuildExtensions(build_ext):
    """Compile lexbor once for each compiler and set of flags, then the modules, then place their stubs."""

    def finalize_options(self) -> None:
        super().finalize_options()
        if self.inplace:  # pip would give each editable install a new folder, and so compile everything again
            self.build_lib = str(Path("build", "inplace"))

    def build_extensions(self) -> None:
        self.check_compiler()
        self.translate()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.lexbor = {part: pool.submit(self.compile_lexbor, part) for part in LEXBOR_PARTS}
            self.parallel = self.parallel or os.cpu_count()
            super().build_extensions()

    def build_extension(self, module: Extension) -> None:
        name = module.name.partition(".")[2]
        module.extra_compile_args, module.extra_link_args = compiler_flags(self.compiler.compiler_type, name)
        module.extra_objects = [self.lexbor[part].result() for part in LINKS_LEXBOR.get(name, [])]
        module.depends = module.depends + module.extra_objects
        super().build_extension(module)

    def translate(self) -> None:
        """Run Cython, and make the C that it writes the modules' sources."""
        gc.set_threshold(200_000)  # Cython otherwise spends a third of its time in the garbage collector
        translated = cythonize(
            self.extensions,
            # Any start method but fork would run this script again in each worker.
            nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=CYTHON_HELPERS,
            shared_utility_features_disabled=["MemoryView"],  # no module has a typed memoryview
            quiet=True,
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]

    def check_compiler(self) -> None:
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\nint probe;\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            raise SystemExit(
                f"{error}\nturbohtml needs a C compiler and Python's headers. Install them and build again:\n"
                "  Debian, Ubuntu: apt install build-essential python3-dev\n"
                "  Fedora:         dnf install gcc python3-devel\n"
                "  macOS:          xcode-select --install\n"
                "  Windows:        the C++ workload of Visual Studio Build Tools"
            ) from None

    def compile_lexbor(self, part: str) -> str:
        flags, _ = compiler_flags(self.compiler.compiler_type, part)
        root = LEXBOR / "source" / "lexbor"
        paths = [root / name for name in LEXBOR_PARTS[part]]
        files = [file for path in paths for file in (sorted(path.rglob("*.c")) if path.is_dir() else [path])]
        files = [file for file in files if file.relative_to(root).as_posix() not in LEXBOR_UNUSED]
        newest = max(file.stat().st_mtime for file in root.rglob("*.[ch]"))
        recipe = repr([getattr(self.compiler, "compiler_so", None), self.plat_name, flags, MACROS, files, newest])
        hook = LEXBOR_HOOKS.get(part, "")
        folder = Path("build", "lexbor", hashlib.sha256((recipe + hook).encode()).hexdigest()[:12])
        finished = folder / f"{part}{self.compiler.obj_extension}"
        if not finished.exists():
            unit = folder / f"{part}.c"
            folder.mkdir(parents=True, exist_ok=True)
            includes = "".join(f'#include "{file.relative_to(root.parent).as_posix()}"\n' for file in files)
            unit.write_text(hook + includes)
            [compiled] = self.compiler.compile(
                [str(unit)], str(folder), MACROS, [str(root.parent)], extra_postargs=[*flags, "-w"]
            )
            os.replace(compiled, finished)
        return str(finished)

    def run(self) -> None:
        super().run()
        if self.inplace:
            self.remove_stale_modules()
        root = Path("." if self.inplace else self.build_lib)
        for stub in Path("stubs").rglob("*.pyi"):
            write(root / stub.relative_to("stubs"), stub.read_text("utf-8"))
        write(root / PACKAGE / "schemaorg" / "_types.pyi", runpy.run_path("stubs/schemaorg.py")["stub"](PACKAGE))
        for path, text in runpy.run_path("stubs/alias.py")["stubs"](PACKAGE):
            write((ALIAS if self.inplace else root / ALIAS_HOME / ALIAS) / path, text)

    def remove_stale_modules(self) -> None:
        """Delete what an earlier build made from files that are gone, since it would hide a new .py of that name."""
        built = {Path(self.get_ext_filename(module.name)) for module in self.extensions}
        for path in set(PACKAGE.rglob(self.get_ext_filename("*"))) - built:
            path.unlink()
        for path in PACKAGE.rglob("*.pyi"):
            if not ("stubs" / path).exists() and path.name != "_types.pyi":
                path.unlink()


class BuildPython(build_py):
    """Add the alias, and lexbor's licences and notice, since its code is linked in."""

    def run(self) -> None:
        super().run()
        folder = Path(self.build_lib, PACKAGE, "_html")
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("LICENSE", "NOTICE"):
            shutil.copyfile(LEXBOR / name, folder / f"lexbor-{name}")
        # The number routines have a licence of their own, which lexbor states only at the head of their files.
        header = (LEXBOR / "source/lexbor/core/dtoa.c").read_text("utf-8").partition("*/")[0]
        write(folder / "lexbor-LICENSE-numbers", "".join(f"{line[3:]}\n" for line in header.splitlines()[1:-1]))
        for name in ("__init__.py", "is-an-alias", "py.typed"):
            write(Path(self.build_lib, ALIAS_HOME, ALIAS, name), (ALIAS / name).read_text("utf-8"))
        # pip's uninstall leaves behind a folder that has no file of its own.
        write(Path(self.build_lib, ALIAS_HOME, "README"), f"{ALIAS_HOME}.pth puts this folder on the path.\n")
        write(Path(self.build_lib, f"{ALIAS_HOME}.pth"), f"{ALIAS_HOME}\n")


def write(path: Path, text: str) -> None:
    """A file that would not change keeps its date, so that nothing is built again for it."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def extension(source: Path) -> Extension:
    name = ".".join(source.with_suffix("").parts)
    return Extension(
        name,
        [source.as_posix(), *((PACKAGE / path).as_posix() for path in C_SOURCES.get(name.partition(".")[2], []))],
        include_dirs=[str(PACKAGE), str(LEXBOR / "source")],
        define_macros=MACROS,
        depends=[header.as_posix() for header in PACKAGE.rglob("*.h")],
    )


setup(
    ext_modules=[*map(extension, sorted(PACKAGE.rglob("*.pyx"))), Extension(CYTHON_HELPERS, [], define_macros=MACROS)],
    cmdclass={"build_ext": BuildExtensions, "build_py": BuildPython},
)
