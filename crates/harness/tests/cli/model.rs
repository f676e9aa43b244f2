//! A language model as a row, against a server that follows a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use crate::lab::{Lab, assert_contains, snapshot, texts};

const KEY: &str = "sk-hunter2222";

/// Gives each answer to one request, and then stops listening. An empty one is never sent.
fn serve(answers: Vec<String>) -> (u16, JoinHandle<Vec<(String, Value)>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let serve = move |answer: String| {
        let (mut stream, mut head) = (BufReader::new(listener.accept().unwrap().0), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert!(stream.read_line(&mut head).unwrap() > 0);
        }
        let length = head
            .lines()
            .find_map(|it| it.strip_prefix("content-length: "));
        let mut body = vec![0; length.unwrap().parse().unwrap()];
        stream.read_exact(&mut body).unwrap();
        match answer.is_empty() {
            true => drop(stream.read_to_end(&mut Vec::new())),
            false => stream.get_mut().write_all(answer.as_bytes()).unwrap(),
        }
        (head, serde_json::from_slice(&body).unwrap())
    };
    (
        port,
        thread::spawn(move || answers.into_iter().map(serve).collect()),
    )
}

fn answer(status: &str, body: &Value) -> String {
    let length = body.to_string().len();
    format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}")
}

fn completion(text: &str) -> String {
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 10});
    answer(
        "200 OK",
        &json!({"choices": [{"message": {"content": text}}], "usage": usage}),
    )
}

fn run(lab: &Lab, port: u16, more: &str, out: &str, code: i32) -> String {
    let model = format!(
        "url: 'http://127.0.0.1:{port}/v1', name: tiny, key_env: KEY, temperature: 0.5{more}"
    );
    let rows = format!("algorithms: [{{name: llm, model: {{{model}}}}}]");
    lab.matrix(&["faults: [tiny/hard.yaml]", "seeds: 1", "sample: 0", &rows]);
    let mut command = lab.command(&format!("run m.yaml --out {out}"));
    texts(command.env("KEY", KEY).output().unwrap(), code).1
}

#[test]
fn a_model_is_asked_until_it_repairs_and_never_twice() {
    let lab = Lab::new();
    let tests = lab.read("tiny/src/test_shapes.py") + "import os; assert 'KEY' not in os.environ\n";
    lab.write("tiny/src/test_shapes.py", &tests);
    let function = |sign| {
        format!(
            "Try:\n```python\ndef area(width, height):\n    size = width {sign} height\n    return size\n```"
        )
    };
    let error = |message: &str| json!({"error": {"message": message}});
    let (port, server) = serve(vec![
        answer("429 Slow\r\nretry-after-ms: 10", &error("rate limit")),
        completion(&format!("I do not know, {KEY}.")),
        answer("400 Bad", &error("the maximum context length is exceeded")),
        completion(&function('-')),
        answer("401 No", &error(&format!("{KEY} is wrong"))),
    ]);
    assert_contains(&run(&lab, port, "", "first", 2), "401: $KEY is wrong");
    let requests = server.join().unwrap();
    let (head, body) = &requests[0];
    assert_contains(head, "POST /v1/chat/completions ");
    assert_contains(head, &format!("Bearer {KEY}"));
    assert_eq!(
        (&body["model"], &body["temperature"]),
        (&json!("tiny"), &json!(0.5))
    );
    for part in ["size = width + height", "def test_oblong", "5 != 6"] {
        assert_contains(body["messages"][0]["content"].as_str().unwrap(), part);
    }

    // Only the fourth sample is still to be asked for, and its first try gets no answer.
    let (port, server) = serve(vec![String::new(), completion(&function('*'))]);
    run(&lab, port, ", timeout: 3", "first", 0);
    assert!(
        server
            .join()
            .unwrap()
            .iter()
            .all(|it| it.1 == requests[4].1)
    );
    run(&lab, port, ", replay: first", "second", 0);
    for dir in ["first", "second"] {
        let trial = lab.stored_trials(dir).remove(0);
        assert_eq!(
            (&trial["status"], &trial["evaluations"]),
            (&json!("repaired"), &json!(2))
        );
        assert_eq!(trial["repair"]["class"], "same_tree");
        assert_eq!(
            trial["tokens"],
            json!({"requests": 4, "prompt": 300, "completion": 30})
        );
        assert_eq!(
            trial["note"],
            "replies without a patch: 1; prompts refused: 1"
        );
        let files = snapshot(&lab.path(dir));
        assert!(
            files
                .values()
                .all(|it| !String::from_utf8_lossy(it).contains(KEY))
        );
    }

    lab.write("prompt.txt", "\u{feff}Mend\r\n{function}");
    assert_contains(
        &run(
            &lab,
            port,
            ", replay: first, prompt: prompt.txt",
            "third",
            2,
        ),
        "holds no reply",
    );
    lab.write("prompt.txt", "Mend\n{funtcion}");
    assert_contains(
        &run(&lab, port, ", prompt: prompt.txt", "third", 2),
        "prompt.txt:2: {funtcion} is no field",
    );
}
