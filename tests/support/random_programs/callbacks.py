"""Random idioms that run in the vblank callback, whose code is made and counted in its own way."""

from types import SimpleNamespace

from support.random_programs.idioms import DECLARATIONS, PASSES, IdiomProgram


class CallbackProgram(IdiomProgram):
    """Each NMI tries one routine once, which takes well under a frame."""

    long_loops = ()
    most_steps = 3

    def source_with(self, main):
        arms = "".join(f"{number}: {call}; " for number, call in enumerate(self.calls))
        return f"""program Callback; {DECLARATIONS}{self.routines} var Turn, N: byte;
        procedure Tick; begin if not Done then begin
            case Turn of {arms} end; inc(N);
            if N = {PASSES} then begin N := 0; inc(Turn); Done := Turn = {len(self.calls)} end
        end end;
        begin Prepare; {main} end."""

    @property
    def source(self):
        return self.source_with("nes.on_vblank(Tick); nes.run")

    def in_the_main_thread(self):
        """For the interpreter, which has no NMI."""
        source = self.source_with("nes.run; repeat Tick until Done")
        return SimpleNamespace(source=source, files=self.files)
