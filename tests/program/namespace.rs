//! Networks of a test's own, which nothing that is sent can leave.

use crate::desktop::Process;
use crate::printed;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// It lasts as long as the process that made it.
pub struct Namespace {
    id: String,
    _holder: Process,
}

impl Namespace {
    /// With only a loopback.
    pub fn alone() -> Self {
        Self::held_by(Command::new("unshare").args(["--map-root-user", "--net"]))
    }

    /// Two machines on one cable, at 10.9.0.1 and 10.9.0.2, with no gateway.
    pub fn pair() -> [Self; 2] {
        let first = Self::alone();
        let second = Self::held_by(&mut first.enter(Command::new("unshare").arg("--net")));
        first.run(&format!("ip link add lan type veth peer name lan netns {}", second.id));
        for (machine, number) in [(&first, 1), (&second, 2)] {
            machine.run(&format!("ip address add 10.9.0.{number}/24 dev lan"));
            machine.run("ip link set lan up");
        }
        [first, second]
    }

    /// The same command, run in here.
    pub fn enter(&self, command: &Command) -> Command {
        let mut entered = Command::new("nsenter");
        entered.args(["--user", "--net", "--preserve-credentials", "--target", &self.id]);
        entered.arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => entered.env(name, value),
                None => entered.env_remove(name),
            };
        }
        entered
    }

    /// Gives what it printed.
    pub fn run(&self, line: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("PATH=$PATH:/usr/sbin:/sbin; {line}")]);
        printed(self.enter(&shell).output().unwrap())
    }

    fn held_by(unshare: &mut Command) -> Self {
        let mut holder =
            Process::start(unshare.args(["sh", "-c", "echo $$; exec cat"]).stdin(Stdio::piped()));
        let mut id = String::new();
        BufReader::new(holder.child().stdout.as_mut().unwrap()).read_line(&mut id).unwrap();
        assert!(!id.is_empty(), "cannot make a network namespace");
        let namespace = Self { id: id.trim().into(), _holder: holder };
        namespace.run("ip link set lo up");
        namespace
    }
}
