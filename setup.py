"""Build the Cython modules and link lexbor into those that call it. Metadata is in pyproject.toml."""

import hashlib
import multiprocessing
import os
import runpy
import shutil
import sys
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
PORT = "ports/windows_nt/lexbor/core/memory.c" if os.name == "nt" else "ports/posix/lexbor/core/memory.c"

# Each part is compiled as one translation unit, which lets the compiler inline across lexbor's files.
LEXBOR_PARTS = {
    "html": ["core", PORT, "tag", "ns", "dom", "html"],
    "css": ["css"],
    "encoding": ["encoding"],
}
LEXBOR_HOOK = (PACKAGE / "_html" / "lexbor_hook.h").read_text("utf-8")
LINKS_LEXBOR = {
    "_html.parser": ["html"],
    "_html.encoding": ["encoding", "html"],
    "_html.selectors": ["css", "html"],
}
C_SOURCES = {
    "_html.parser": [f"_html/fast/{name}.c" for name in ("names", "handover", "portable", "native", "avx2")],
}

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


def compiler_flags(compiler_type: str) -> tuple[list[str], list[str]]:
    """Return the flags for compiling and for linking."""
    if compiler_type == "msvc":
        return ["/O2", "/Gy", "/utf-8"], ["/OPT:REF"]
    # Hidden symbols let another copy of lexbor, such as selectolax's, live in the same process.
    compiling = ["-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"]
    compiling += ["-Wno-sign-compare", "-Wno-unused-function"]  # both only ever in what Cython writes
    linking = ["-Wl,-dead_strip" if sys.platform == "darwin" else "-Wl,--gc-sections"]
    if SANITIZE:
        sanitizing = [f"-fsanitize={SANITIZE}", "-fno-sanitize-recover=all"]
        return [*compiling, *sanitizing, "-O1", "-g", "-fno-omit-frame-pointer", "-fno-wrapv"], linking + sanitizing
    return [*compiling, "-O3", "-g1" if os.environ.get("TURBOHTML_PROFILE") else "-g0"], linking


class BuildExtensions(build_ext):
    """Compile lexbor once for each compiler and set of flags, then the modules, then place their stubs."""

    def finalize_options(self) -> None:
        super().finalize_options()
        if self.inplace:  # pip would give each editable install a new folder, and so compile everything again
            self.build_lib = str(Path("build", "inplace"))

    def build_extensions(self) -> None:
        compiling, linking = compiler_flags(self.compiler.compiler_type)
        self.check_compiler()
        # Any start method but fork would run this script again in each worker.
        workers = os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0
        translated = cythonize(
            self.extensions, nthreads=workers, build_dir="build/cython", compiler_directives=DIRECTIVES, quiet=True
        )
        with ThreadPoolExecutor() as pool:
            objects = list(pool.map(lambda part: self.compile_lexbor(part, compiling), LEXBOR_PARTS))
        by_part = dict(zip(LEXBOR_PARTS, objects, strict=True))
        for extension, c_version in zip(self.extensions, translated, strict=True):
            extension.sources = c_version.sources
            extension.extra_compile_args = compiling
            extension.extra_link_args = linking
            extension.extra_objects = [by_part[part] for part in LINKS_LEXBOR.get(extension.name.partition(".")[2], [])]
            extension.depends += extension.extra_objects
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()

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

    def compile_lexbor(self, part: str, flags: list[str]) -> str:
        root = LEXBOR / "source" / "lexbor"
        paths = [root / name for name in LEXBOR_PARTS[part]]
        files = [file for path in paths for file in (sorted(path.rglob("*.c")) if path.is_dir() else [path])]
        newest = max(file.stat().st_mtime for file in root.rglob("*.[ch]"))
        recipe = repr([getattr(self.compiler, "compiler_so", None), self.plat_name, flags, MACROS, files, newest])
        folder = Path("build", "lexbor", hashlib.sha256((recipe + LEXBOR_HOOK).encode()).hexdigest()[:12])
        finished = folder / f"{part}{self.compiler.obj_extension}"
        if not finished.exists():
            unit = folder / f"{part}.c"
            folder.mkdir(parents=True, exist_ok=True)
            includes = "".join(f'#include "{file.relative_to(root.parent).as_posix()}"\n' for file in files)
            unit.write_text(LEXBOR_HOOK + includes if part == "html" else includes)
            [compiled] = self.compiler.compile(
                [str(unit)], str(folder), MACROS, [str(root.parent)], extra_postargs=[*flags, "-w"]
            )
            os.replace(compiled, finished)
        return str(finished)

    def run(self) -> None:
        super().run()
        root = Path("." if self.inplace else self.build_lib)
        for stub in Path("stubs").rglob("*.pyi"):
            write(root / stub.relative_to("stubs"), stub.read_text("utf-8"))
        write(root / PACKAGE / "schemaorg" / "_types.pyi", runpy.run_path("stubs/schemaorg.py")["stub"](PACKAGE))
        for path, text in runpy.run_path("stubs/alias.py")["stubs"](PACKAGE):
            write((ALIAS if self.inplace else root / ALIAS_HOME / ALIAS) / path, text)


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
    ext_modules=[extension(source) for source in sorted(PACKAGE.rglob("*.pyx"))],
    cmdclass={"build_ext": BuildExtensions, "build_py": BuildPython},
)
