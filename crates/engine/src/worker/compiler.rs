//! Asks the subject's interpreter whether source compiles.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use parking_lot::Mutex;
use regraft_sandbox::ProcessCharge;

/// Interpreters that compile and run nothing else, started as they are needed.
#[derive(Debug)]
pub(crate) struct Compilers {
    python: PathBuf,
    script: PathBuf,
    idle: Mutex<Vec<Compiler>>,
}

impl Compilers {
    pub(crate) fn new(python: &Path, script: PathBuf) -> Self {
        Self {
            python: python.to_owned(),
            script,
            idle: Mutex::default(),
        }
    }

    /// What the interpreter says against the source, if it does not compile.
    pub(crate) fn compile_error(&self, source: &[u8]) -> io::Result<Option<String>> {
        let idle = self.idle.lock().pop();
        let answered = idle.and_then(|mut it| Some((it.ask(source).ok()?, it)));
        let (answer, compiler) = match answered {
            Some(answered) => answered,
            None => {
                let mut compiler = Compiler::start(&self.python, &self.script)?;
                (compiler.ask(source)?, compiler)
            }
        };
        self.idle.lock().push(compiler);
        Ok(Some(answer).filter(|answer| !answer.is_empty()))
    }
}

/// It ends by itself when the socket closes, as it does if the harness is killed.
#[derive(Debug)]
struct Compiler {
    process: Child,
    charge: ProcessCharge,
    socket: BufReader<UnixStream>,
}

impl Compiler {
    fn start(python: &Path, script: &Path) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let process = Command::new(python)
            .args(["-I", "-S"])
            .arg(script)
            .stdin(OwnedFd::from(far_end.try_clone()?))
            .stdout(OwnedFd::from(far_end))
            .stderr(Stdio::null())
            // Ctrl-C at the terminal is for the harness to handle.
            .process_group(0)
            .spawn()?;
        Ok(Self {
            charge: ProcessCharge::new(process.id()),
            process,
            socket: BufReader::new(socket),
        })
    }

    fn ask(&mut self, source: &[u8]) -> io::Result<String> {
        let request = [format!("{}\n", source.len()).as_bytes(), source].concat();
        self.socket.get_mut().write_all(&request)?;
        let mut answer = String::new();
        let length = self.socket.read_line(&mut answer)?;
        self.charge.update();
        match length {
            0 => Err(io::Error::other("the interpreter died while compiling")),
            _ => Ok(answer.trim_end().to_owned()),
        }
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
