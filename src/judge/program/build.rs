//! From a source file to a program, with the options that judges use.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::{Launcher, Program};

/// How many lines of a compiler's message are shown.
const MESSAGE_LINES: usize = 30;

/// Checks the syntax, and prints where the interpreter is. Version managers put a script in its
/// place that takes longer to start than Python itself.
const CHECK_PYTHON: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub const NAMES: &str = "C, C++, Java, Python or Rust";

    /// The language that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" if path.extension()? == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// Judges give slower languages more time. It goes by the size of the input here, so that an
    /// endless loop on a small case is still found quickly.
    pub fn time_per_megabyte(self) -> Duration {
        Duration::from_secs(match self {
            Self::Python => 8,
            Self::Java => 2,
            Self::C | Self::Cpp | Self::Rust => 0,
        })
    }
}

/// Builds programs in a temporary folder, which is removed when this is dropped.
#[derive(Debug)]
pub(crate) struct Builder {
    root: TempDir,
    /// In megabytes. Java must be told both.
    stack: u32,
    memory: u32,
}

impl Builder {
    pub fn new(stack: u32, memory: u32) -> io::Result<Self> {
        Ok(Self { root: tempfile::Builder::new().prefix("mazeway-").tempdir()?, stack, memory })
    }

    /// Builds a source file, or takes an executable as it is. Either runs in a folder of its own.
    pub fn build(&self, file: &Path) -> io::Result<Launcher> {
        let job = self.job(file)?;
        let program = match Language::of(file) {
            None => Program { path: job.source.clone().into(), arguments: Vec::new() },
            Some(Language::C | Language::Cpp) => job.c_family(&["-O2"])?,
            Some(Language::Java) => job.java(self.stack, self.memory)?,
            Some(Language::Python) => job.python()?,
            Some(Language::Rust) => job.rust()?,
        };
        Ok(Launcher { folder: Some(job.folder), ..Launcher::new(program) })
    }

    /// Builds a C or C++ source file with these options in place of the usual optimisation.
    pub(super) fn build_with(&self, file: &Path, options: &[&str]) -> io::Result<Launcher> {
        let job = self.job(file)?;
        Ok(Launcher { folder: Some(job.folder.clone()), ..Launcher::new(job.c_family(options)?) })
    }

    fn job<'a>(&self, name: &'a Path) -> io::Result<Job<'a>> {
        let folder = std::path::absolute(tempfile::tempdir_in(&self.root)?.keep())?;
        Ok(Job { name, source: std::path::absolute(name)?, folder })
    }
}

/// One source file to build.
struct Job<'a> {
    /// The path as the user gave it.
    name: &'a Path,
    /// The absolute path, which no tool can take for an option.
    source: PathBuf,
    folder: PathBuf,
}

impl Job<'_> {
    fn executable(&self) -> Program {
        let path = self.folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        Program { path: path.into(), arguments: Vec::new() }
    }

    fn c_family(&self, options: &[&str]) -> io::Result<Program> {
        let program = self.executable();
        let compile = |compiler, standard| {
            let mut command = Command::new(compiler);
            command.args([standard, "-w", "-DONLINE_JUDGE"]).args(options);
            self.run(command.arg(&self.source).arg("-o").arg(&program.path).arg("-lm"))
        };
        match Language::of(self.name) {
            Some(Language::C) => compile("gcc", "-std=gnu11"),
            // Judges offer both. C++20 adds names, such as `barrier`, that older programs use themselves.
            _ => compile("g++", "-std=gnu++17").or_else(|_| compile("g++", "-std=gnu++20")),
        }?;
        Ok(program)
    }

    fn rust(&self) -> io::Result<Program> {
        let program = self.executable();
        let mut command = Command::new("rustc");
        command.args(["-O", "--edition=2021", "--crate-name=program", "-Awarnings", "--cfg=ONLINE_JUDGE"]);
        self.run(command.arg(&self.source).arg("-o").arg(&program.path))?;
        Ok(program)
    }

    fn python(&self) -> io::Result<Program> {
        let mut command = Command::new(if cfg!(windows) { "python" } else { "python3" });
        let interpreter = self.run(command.args(["-c", CHECK_PYTHON]).arg(&self.source))?;
        Ok(Program { path: interpreter.into(), arguments: vec![self.source.clone().into()] })
    }

    /// The compiler wants a file to be named after its public class, so it gets a copy that is.
    fn java(&self, stack: u32, memory: u32) -> io::Result<Program> {
        let bytes = fs::read(&self.source)?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{FEFF}');
        let public = public_class(text).unwrap_or("Main");
        let (copy, classes) = (format!("{public}.java"), self.folder.join("classes"));
        fs::write(self.folder.join(&copy), text)?;
        fs::create_dir(&classes)?;
        let options = ["-J-XX:TieredStopAtLevel=1", "-nowarn", "-encoding", "UTF-8", "-d", "classes", &copy];
        self.run(Command::new("javac").args(options))?;

        let mains = main_classes(&classes, "")?;
        let main = mains.iter().min_by_key(|&name| (name.rsplit('.').next() != Some(public), name));
        let main =
            main.ok_or_else(|| io::Error::other(format!("{} has no main method", self.name.display())))?;
        let sizes = [format!("-Xss{}m", stack.min(1024)), format!("-Xmx{memory}m")];
        let options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-cp"].map(String::from);
        let options = sizes.into_iter().chain(options).map(OsString::from);
        Ok(Program { path: "java".into(), arguments: options.chain([classes.into(), main.into()]).collect() })
    }

    /// Runs a compiler, and gives what it printed.
    fn run(&self, command: &mut Command) -> io::Result<String> {
        let (name, compiler) = (self.name.display(), command.get_program().display().to_string());
        let output = command.current_dir(&self.folder).stdin(Stdio::null()).output().map_err(|error| {
            io::Error::other(match error.kind() {
                ErrorKind::NotFound => {
                    format!("{name} needs {compiler}, which is not installed or not on the PATH")
                }
                _ => format!("cannot run {compiler} for {name}: {error}"),
            })
        })?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            let message = message.replace(&self.source.display().to_string(), &name.to_string());
            let lines: Vec<_> = message.lines().take(MESSAGE_LINES).collect();
            return Err(io::Error::other(format!("{name} does not compile:\n{}", lines.join("\n"))));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }
}

/// The name of the public class at the top level of Java source code.
fn public_class(mut code: &str) -> Option<&str> {
    let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_' || symbol == '$';
    let (mut depth, mut is_public, mut previous) = (0, false, "");
    while let Some(first) = code.chars().next() {
        let through = |end: &str| code[2..].find(end).map_or(code.len(), |at| 2 + at + end.len());
        let length = match first {
            _ if code.starts_with("//") => through("\n"),
            _ if code.starts_with("/*") => through("*/"),
            '"' | '\'' => {
                let mut is_escaped = false;
                let closes = |symbol| {
                    let closes = symbol == first && !is_escaped;
                    is_escaped = symbol == '\\' && !is_escaped;
                    closes
                };
                code[1..].find(closes).map_or(code.len(), |at| at + 2)
            }
            _ if is_in_name(first) => code.find(|symbol| !is_in_name(symbol)).unwrap_or(code.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, code) = code.split_at(length);
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ if depth > 0 || !is_in_name(first) => {}
            _ if is_public && ["class", "interface", "enum", "record"].contains(&previous) => {
                return Some(token);
            }
            _ => (is_public, previous) = (is_public || token == "public", token),
        }
    }
    None
}

/// The full names of the compiled classes in and below `folder` that have a `main` method.
fn main_classes(folder: &Path, package: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            names.extend(main_classes(&path, &format!("{name}."))?);
            continue;
        }
        // A class file lists each method's name and signature, each after its length.
        let class = fs::read(&path)?;
        let has = |text: &[u8]| memchr::memmem::find(&class, text).is_some();
        names.extend((has(b"\0\x04main") && has(b"([Ljava/lang/String;)V")).then_some(name));
    }
    Ok(names)
}
