"""The same promises in every built-in language, with its real toolchain."""

import pytest
from support import MAGIC, need_language, verdicts

# Each program reads a number: 1 prints Chinese, 2 recurses deeply, 3 uses four threads,
# 4 fills memory, 5 fails with an uncaught error, 6 recurses without end.
PYTHON = """\
# 注释
import sys, threading
mode = int(input())
def depth(n): return depth(n - 1) + 1 if n else 0
if mode == 1: print("成功"); exit()
sys.setrecursionlimit(10**5 if mode == 2 else 10**9)
if mode == 2: print(depth(50000))
if mode == 3:
    done = []
    threads = [threading.Thread(target=done.append, args=[1]) for _ in range(4)]
    [each.start() for each in threads], [each.join() for each in threads]
    print(len(done))
hoard = []
while mode in (4, 6): hoard.append("x" * (1000000 + len(hoard)))
if mode == 5: print([][0])
"""
C = r"""// 注释
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int depth(int n) { volatile int keep[50]; keep[0] = 1; return n ? depth(n - 1) + keep[0] : 0; }
void *work(void *slot) { *(int *)slot = 1; return 0; }
int main() {
    int mode, done[4]; pthread_t threads[4]; char *volatile hoard;
    if (scanf("%d", &mode) != 1) return 1;
    if (mode == 1) puts("成功");
    if (mode == 2 || mode == 6) printf("%d\n", depth(mode == 2 ? 50000 : -1));
    if (mode == 3) {
        for (int i = 0; i < 4; i++) pthread_create(threads + i, 0, work, done + i);
        for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
        printf("%d\n", done[0] + done[1] + done[2] + done[3]);
    }
    while (mode == 4) { hoard = malloc(1 << 20); memset(hoard, 1, 1 << 20); }
    if (mode == 5) abort();
}
"""
CPP = r"""// 注释
#include <iostream>
#include <thread>
#include <vector>
int depth(int n) { volatile int keep[50]; keep[0] = 1; return n ? depth(n - 1) + keep[0] : 0; }
int main() {
    int mode, done[4]; std::cin >> mode;
    if (mode == 1) std::cout << "成功\n";
    if (mode == 2 || mode == 6) std::cout << depth(mode == 2 ? 50000 : -1);
    if (mode == 3) {
        std::vector<std::thread> threads;
        for (int &slot : done) threads.emplace_back([&slot] { slot = 1; });
        for (auto &each : threads) each.join();
        std::cout << done[0] + done[1] + done[2] + done[3];
    }
    std::vector<long> hoard;
    while (mode == 4) hoard.push_back(1);
    if (mode == 5) hoard.at(0);
}
"""
JAVA = """// 注释 public class Decoy {
import java.util.*;
public class AnyName {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
    public static void main(String[] args) throws Exception {
        int mode = new Scanner(System.in).nextInt();
        if (mode == 1) System.out.println("成功");
        if (mode == 2 || mode == 6) System.out.println(depth(mode == 2 ? 50000 : -1));
        if (mode == 3) {
            List<Integer> done = new Vector<>(); List<Thread> threads = new ArrayList<>();
            for (int i = 0; i < 4; i++) threads.add(new Thread(() -> done.add(1)));
            for (Thread each : threads) each.start();
            for (Thread each : threads) each.join();
            System.out.println(done.size());
        }
        List<int[]> hoard = new ArrayList<>();
        while (mode == 4) hoard.add(new int[1 << 18]);
        if (mode == 5) hoard.get(0);
    }
}
"""
PASCAL = """{ 注释 }
{$R+}
uses cthreads;
var mode, i: longint; done: array[1..4] of longint; threads: array[1..4] of TThreadID; p: pointer;
function depth(n: longint): longint;
begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end;
function work(slot: pointer): ptrint; begin plongint(slot)^ := 1; work := 0 end;
begin
  readln(mode);
  if mode = 1 then writeln('成功');
  if mode = 2 then writeln(depth(50000));
  if mode = 3 then begin
    for i := 1 to 4 do threads[i] := BeginThread(@work, @done[i]);
    for i := 1 to 4 do WaitForThreadTerminate(threads[i], 0);
    writeln(done[1] + done[2] + done[3] + done[4])
  end;
  while mode = 4 do begin getmem(p, 1 shl 20); fillchar(p^, 1 shl 20, 1) end;
  if mode = 5 then writeln(done[mode]);
  if mode = 6 then writeln(depth(-1))
end.
"""
RUST = """// 注释
fn depth(n: i32) -> i32 {
    let keep = [1; 20];
    if n == 0 { 0 } else { depth(n - 1) + unsafe { std::ptr::read_volatile(&keep)[0] } }
}
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mode: usize = line.trim().parse().unwrap();
    let mut hoard: Vec<Vec<u8>> = vec![];
    match mode {
        1 => println!("成功"),
        2 => println!("{}", depth(50000)),
        3 => {
            let threads: Vec<_> = (0..4).map(|_| std::thread::spawn(|| 1)).collect();
            println!("{}", threads.into_iter().map(|each| each.join().unwrap()).sum::<i32>())
        }
        4 => loop { hoard.push(vec![1; 1 << 20]) },
        5 => println!("{:?}", hoard[mode]),
        _ => println!("{}", depth(-1)),
    }
}
"""
GO = """// 注释
package main
import ("bytes"; "fmt")
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() {
    var mode int
    var hoard [][]byte
    fmt.Scan(&mode)
    switch mode {
    case 1: fmt.Println("成功")
    case 2: fmt.Println(depth(50000))
    case 3:
        done := make(chan int)
        for i := 0; i < 4; i++ { go func() { done <- 1 }() }
        fmt.Println(<-done + <-done + <-done + <-done)
    case 4: for { hoard = append(hoard, bytes.Repeat([]byte{1}, 1<<20)) }
    case 5: fmt.Println(hoard[mode])
    case 6: fmt.Println(depth(-1))
    }
}
"""
JAVASCRIPT = """// 注释
const mode = +require("fs").readFileSync("/dev/stdin", "utf8");
const depth = n => n ? depth(n - 1) + 1 : 0;
if (mode == 1) console.log("成功");
if (mode == 2 || mode == 6) console.log(depth(mode == 2 ? 50000 : -1));
if (mode == 3) {
    let done = 0;
    for (let i = 0; i < 4; i++)
        require("crypto").randomBytes(1, () => ++done == 4 && console.log(done));
}
const hoard = [];
while (mode == 4) hoard.push(new Array(100000).fill(1));
if (mode == 5) hoard[0].length;
"""
SOURCES = {
    "a.c": C,
    "a.cpp": CPP,
    "a.py": PYTHON,
    "a.pypy": PYTHON,
    "a.java": JAVA,
    "a.pas": PASCAL,
    "a.rs": RUST,
    "a.go": GO,
    "a.js": JAVASCRIPT,
}
SPEC = """
    time: 3s
    memory: 64MB
    tests:
      - {input: 1, answer: 成功}
      - {input: 2, answer: 50000}
      - {input: 3, answer: 4}
      - {input: 4, answer: 0}
      - {input: 5, answer: 0}
      - {input: 6, answer: 0}
"""
each_language = pytest.mark.parametrize("name", SOURCES)


@each_language
def test_recursion_threads_memory_and_errors(run, name):
    result = run(SPEC, name, SOURCES[name])
    assert verdicts(result) == ["AC", "AC", "AC", "MLE", "RE", "MLE"], result.compiler_output
    assert name == "a.c" or "uncaught error" in str(result.tests[4].reason)


@each_language
@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_source_saved_on_windows(run, name, encoding):
    source = SOURCES[name].replace("\n", "\r\n").encode(encoding)
    result = run("tests: [{input: 1, answer: 成功}]", name, source)
    assert (result.verdict, result.source.text) == ("AC", SOURCES[name])


@each_language
def test_a_source_that_does_not_compile(run, name):
    result = run(SPEC, name, "this is ( not a program\n")
    assert (result.verdict, result.score, set(verdicts(result))) == ("CE", 0, {"CE"})
    assert result.compiler_output
    assert "judge-" not in result.compiler_output  # none of this machine's paths


@pytest.mark.parametrize("wall", ["namespaces", "landlock"])
def test_every_toolchain_works_behind_each_wall_alone(wall, tmp_path, monkeypatch):
    from support import lacking

    from judge import Judge

    monkeypatch.setenv("JUDGE_WALLS", wall)
    with Judge(cache=tmp_path) as judge:
        with judge.engine.workshop.sandbox() as sandbox:
            if sandbox.obstacles()[wall]:
                lacking(wall)
        for source in sorted(MAGIC.glob("[sS]iamese.*"), key=lambda path: path.suffix != ".c"):
            need_language(judge, source)
            result = judge.run("noip2015-magic", source, input="5")
            assert (result.verdict, result.walls) == ("AC", (wall,)), source


@pytest.mark.parametrize(
    ("declared", "saved", "word"),
    [
        ("gbk", "gbk", "成功"),
        ("gbk", "utf-8", "成功"),
        ("utf-8", "gbk", "成功"),
        ("latin-1", "latin-1", "cafés"),
        ("big5", "big5", "幻方"),
    ],
)
def test_python_that_declares_its_encoding(run, declared, saved, word):
    source = f"#!/usr/bin/python3\n# -*- coding: {declared} -*-\nprint('{word}')\n".encode(saved)
    assert (
        run(f"title: 测试\ntests: [{{input: 1, answer: {word}}}]", "a.py", source).verdict == "AC"
    )


@pytest.mark.parametrize(
    "source",
    [
        "class Helper {} class Solver { %s }",
        "package a.b; public final class Main { %s }",
        "public class Helper { long big = 1L << 40; } class Other { %s }",
        "class Outer { public static class Inner { %s } }",
        "public class 幻方 { %s }",
    ],
)
def test_java_with_any_class_name(run, source):
    main = "public static void main(String... args) { System.out.println(1); }"
    result = run("tests: [{input: 1, answer: 1}]", "a.java", source % main)
    assert result.verdict == "AC", result.compiler_output


def test_java_without_main(run):
    result = run(SPEC, "a.java", "class Nothing {}")
    assert (result.verdict, str(result.reason)[:21]) == ("CE", "No class has a method")


@pytest.mark.parametrize(
    ("standard", "version"), [(None, 201703), ("c++11", 201103), ("14", 201402)]
)
def test_the_cpp_standard_is_selectable(judge, tmp_path, standard, version):
    need_language(judge, "a.cpp")
    (tmp_path / "problem.yaml").write_text(f"tests: [{{input: 1, answer: {version}}}]")
    (tmp_path / "a.cpp").write_text('#include <cstdio>\nint main() { printf("%ld", __cplusplus); }')
    assert judge.run(tmp_path, tmp_path / "a.cpp", standard=standard).verdict == "AC"
