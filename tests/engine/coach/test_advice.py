import subprocess
import sys

from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from tests.support.questions import casino, holdem
from tests.support.reference import ROOT

QUESTIONS = """[holdem("9c9d", "30"), casino("7 7", "3"), holdem("AhKh", "c c", "2h7hTd")] * 2"""


def test_threads_asking_at_once_in_a_new_process_get_the_same_answers_as_here():
    script = f"""
import sys
from concurrent.futures import ThreadPoolExecutor
from engine.coach.advice import advise
from engine.text.languages import ENGLISH
from tests.support.questions import casino, holdem
assert "numpy" not in sys.modules
print(ascii(list(ThreadPoolExecutor(6).map(lambda q: advise(q, ENGLISH), {QUESTIONS}))))
"""
    there = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    questions = eval(QUESTIONS, {"casino": casino, "holdem": holdem})
    here = [advise(question, ENGLISH) for question in questions]
    assert there.stdout.strip() == ascii(here), there.stderr
