"""A judge that asks a language model about each summary, through any OpenAI-compatible server.

export OPENAI_BASE_URL=http://127.0.0.1:8000/v1 OPENAI_API_KEY=none JUDGE_MODEL=my-model
robo score rated.jsonl --metric scripts/judge.py:judge --output judged --workers 8
"""

import hashlib
import os
import re

import openai

MODEL = os.environ["JUDGE_MODEL"]
PROMPT = """Article: {article}

Summary: {summary}

Does the article support everything in the summary? Start with Yes or No, then a comma, and \
then say why in one sentence."""
# Punctuation must follow the word, since "No errors were found" does not mean no.
VERDICT = re.compile(r"\W*(yes|no)[*_ ]*([.,:;!\n]|$)", re.IGNORECASE)
RATINGS = {"yes": 1, "no": 0}

client = openai.OpenAI(timeout=120)


def judge(summary: str, references: list[str], documents: list[str]) -> dict[str, object]:
    if not documents:
        raise ValueError("the judge reads the sources; give them with --source")
    question = PROMPT.format(article="\n\n".join(documents), summary=summary)
    try:
        reply = client.chat.completions.create(
            model=MODEL,
            messages=[{"role": "user", "content": question}],
            temperature=0,
            max_tokens=60,
        )
    except openai.APIError as error:
        return failed(str(error))
    if not getattr(reply, "choices", None):
        return failed("the server's reply has no choices")
    answer = reply.choices[0].message.content or ""
    if not (verdict := VERDICT.match(answer)):
        return failed(f"the answer does not start with Yes or No alone: {answer}")
    return {"faithful": RATINGS[verdict[1].lower()], "reason": answer}


def failed(reason: str) -> dict[str, object]:
    """robo counts the call as failed, and the next run asks again."""
    return {"faithful": None, "reason": reason}


judge.better = "higher"
# Another model or another prompt is another judge, whose answers must not mix with these.
judge.version = f"{MODEL}-{hashlib.sha256(PROMPT.encode()).hexdigest()[:8]}"
