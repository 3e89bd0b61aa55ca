"""The real bot with a profiler on its event loop's thread, which runs between one signal and another."""

import cProfile
import os
import signal

from tests.standin import launch

START, STOP = signal.SIGUSR1, signal.SIGUSR2

if __name__ == "__main__":
    profile = cProfile.Profile()
    signal.signal(START, lambda *_: profile.enable())
    signal.signal(STOP, lambda *_: profile.disable())
    try:
        launch.main()
    finally:
        if profile.getstats():
            profile.dump_stats(os.environ["BENCH_PROFILE"])
