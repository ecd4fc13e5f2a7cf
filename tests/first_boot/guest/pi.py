"""Working the guest as its owner would. This runs inside it, on the system's own Python."""

import ctypes
import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import time
import traceback
import urllib.error
import urllib.request
from pathlib import Path

HERE = Path(__file__).parent
DATA = Path("/var/lib/fatebox")
OWN_KEY = DATA / "host.key"
ON_THE_NETWORK = "192.0.2.1"  # the guest's own second address; there is nothing else on its network
_PTRACE_SEIZE, _PTRACE_INTERRUPT, _SIOCSIFADDR = 0x4206, 0x4207, 0x8916


def play(boots):
    """Runs the one that the command names, and powers off."""
    try:
        boots[name := sys.argv[1]]()
    except Exception:
        check(f"the boot {name} runs to its end", False, traceback.format_exc() + journal())
    root("systemctl --no-block poweroff")


def check(claim, holds, evidence=""):
    with (HERE / "results").open("a") as results:
        print(json.dumps([claim, bool(holds), "" if holds else str(evidence)]), file=results)


def root(command):
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    return (done.stdout + done.stderr).strip()


def user(command, may_fail=False):
    """In the user's own login shell, from their home. Gives what it printed."""
    done = subprocess.run(
        ["runuser", "--login", "pi", "--command", command],
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
    )  # fmt: skip
    print(f"$ {command}\n{done.stdout}", flush=True)
    assert may_fail or done.returncode == 0, f"{command}: {done.stdout[-2000:]}"
    return done.stdout


def service(name):
    return root(f"systemctl show fatebox --value --property {name}")


def journal():
    return root("journalctl --boot --unit fatebox --output cat")


def own_key():
    """Empty under the last release, which needs none."""
    return OWN_KEY.read_text().strip() if OWN_KEY.exists() else ""


def api(path, body=None, key=None, host="127.0.0.1", method=None):
    """The reply, or the status of a refusal. With no `key`, it goes with the box's own."""
    key = own_key() if key is None else key
    headers = {"content-type": "application/json"} | (
        {"authorization": f"Bearer {key}"} if key else {}
    )
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"http://{host}:8340/api/{path}", data, headers, method=method)
    try:
        with urllib.request.urlopen(request, timeout=60) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as error:
        print(path, error.code, error.read(), flush=True)
        return error.code


def until(found, seconds=120, pause=0.5):
    """Its first true value. The box may be down meanwhile."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := found():
                return value
        except OSError:
            pass
        time.sleep(pause)
    raise TimeoutError(f"Waited {seconds} s at line {found.__code__.co_firstlineno}")


def state():
    return until(lambda: (found := api("state")) != 401 and found)


def choose(option):
    until(lambda: option in (api("state")["host"]["prompt"] or {}).get("options", ()))
    api("prompt", {"option": option})


def join_network():
    with socket.socket() as any_socket:
        address = struct.pack("H2x4s16x", socket.AF_INET, socket.inet_aton(ON_THE_NETWORK))
        fcntl.ioctl(any_socket, _SIOCSIFADDR, struct.pack("16s", b"lo:1") + address)


def hang_referee():
    """Freezes the service's main thread alone, until the process has been killed."""
    pid, ptrace = int(service("MainPID")), ctypes.CDLL(None, use_errno=True).ptrace
    for request in (_PTRACE_SEIZE, _PTRACE_INTERRUPT):
        assert ptrace(request, pid, None, None) == 0, os.strerror(ctypes.get_errno())
    os.waitpid(pid, 0)
    until(lambda: os.waitpid(pid, os.WNOHANG)[0])
