import subprocess
import sys

from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from tests.support.questions import casino, holdem
from tests.support.reference import ROOT


def explain(question):
    return advise(question, ENGLISH)


def test_threads_asking_at_once_in_a_new_process_get_the_same_answers_as_here():
    questions = [holdem("9c9d", opponents=3), casino("7 7", "3"), holdem("AhKh", "2h7hTd")] * 2
    script = f"""
import sys
from concurrent.futures import ThreadPoolExecutor
from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from engine.games.questions import BlackjackQuestion, HoldemQuestion
assert "numpy" not in sys.modules
print(ascii(list(ThreadPoolExecutor(6).map(lambda q: advise(q, ENGLISH), {questions!r}))))
"""
    there = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert there.stdout.strip() == ascii(list(map(explain, questions))), there.stderr
