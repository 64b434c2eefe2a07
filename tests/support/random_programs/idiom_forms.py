"""The forms of idioms. `idioms.Parts` says what each name in braces stands for."""

from support.random_programs.assembly import WITHOUT_ASM


def _asm(pascal, *lines):
    code = "\n".join(lines)
    return (
        "{{$ifdef " + WITHOUT_ASM + "}} " + pascal + " {{$else}} asm\n" + code + "\nend {{$endif}}"
    )


# The first ten are short enough for long loops, and the first six to come between others' parts.
SIMPLE = [
    "{x} := {a}",
    "{x} := {x} {o} {a}",
    "{x} := {a} {o} {a2}",
    "inc({x})",
    "{w} := {w} {o} {a}",
    "Slot := {a} and 7",
    "{x} := {n}",
    "{x} := {a}",
    "{l} := {l} {o} {a}",
    "if {t} then dec({x})",
    "{x} := {a} shl {k}",
    "{l} := {x} + {n}; {g}; if {l} {r} {n2} then {x2} := {l} - {n} else {x2} := {l} + {k} - {k}",
    "Mix({a})",
    "F := {t}",
    "{x} := ord({t})",
    "{x} := {a} * {n}",
    "{x} := {a} * {a2}",
    "{x} := Scaled({a}, 5)",
    "{w} := word({a}) * {n}; {g}; {x} := lo({w})",
    "{w} := {a} shl 8 + {a2}",
    "{x} := byte({w} shr {k})",
    "{w} := {w2} shl {k}",
    "{w} := {w} shr {k}",
    "{x} := {w} mod 10; {x2} := byte(({w} and 511) div 10)",
    "{x} := ({a} and 63) div {k}; {g}; {x2} := {a} mod ({k} + 2)",
    "{s} := {s} + shortint({a})",
    "{s} := shortint({a}) shr {k}",
    "S := smallint({w}); {g}; if S {r} {m} then inc({x})",
    "Z := Z + S; if Z {r} {m} then Z := {m2}",
    "{d} := {d} + smallint({w})",
    "{d} := {d2} shl {k}",
    "{d} := {d} shr {k}",
    "{d} := LongAt({i})",
    "dec({w}); {g}; if {w} = 0 then inc({w2})",
    "{x} := {a} xor 128; {g}; if {x} < 128 then inc({x2})",
    "Slot := {a} and 7; Few[Slot] := {a2} xor 128; inc(Slot); if Few[Slot] < 128 then inc({x})",
    "{g}; if {x} > {x2} then {x3} := {x} - {x2} else {x3} := {x2} - {x}",
    "{x} := {a} - {a2}; {g}; if {a} {r} {a2} then inc({x2})",
    "{x} := {a} xor {a2}; {g}; if {x} >= 128 then {x} := ({x} shl 1) xor {n} else {x} := {x} shl 1",
    "{l} := {l} + {a}; {g}; if odd({l}) then {l} := ({l} shr 1) xor {a2} else {l} := {l} shr 1",
    "if {w} >= $8000 then {w} := ({w} shl 1) xor $1021 else {w} := {w} shl 1",
    "if odd({w}) then {w} := ({w} shr 1) xor $A001 else {w} := {w} shr 1",
    "if {a} >= {a2} then M := 1 else M := 0; {g}; {x} := {a3} + {a4} + M",
    "if {a} {r} {a2} then M := 1 else M := 0; {x2} := M; {x} := {a3} + M + {a4}",
    "{l} := {a} + {a2} + M; if {l} >= {n} then begin dec({l}, {n}); M := 1 end else M := 0",
    "case {a} and 7 of 1: {x} := {n}; 2, 4: {x} := {n2}; 3: {x} := 9; 5..6: {x} := {n3} end",
    "case {a} of 0: {w} := 1; 1: {w} := 999; 2: {w} := {n}; 4: {w} := 7 else {w} := {n2} end",
    "case {a} or 248 of 249: begin {x} := 1; Slot := 2 end; 250: begin {x} := {n}; Slot := 7 end;"
    " 251..253: begin {x} := 0; Slot := 0 end; 254, 255: begin {x} := 9; Slot := 1 end end",
    "{l} := Few[{i}]; {g}; {x} := {l} + Steps[{i}]; Few[{i}] := {l}",
    "{l} := {x}; {x} := {x2}; {x2} := {l}",
    "if {a} < 3 then begin Small := word({a}) shl 8 + {a2}; {w} := Small + {w} end",
    "{x} := Total(Few) + Total(Dozen) + Total(Grid[{i}])",
    "Place := Place + shortfixed(shortint({a}) * 0.25); {x} := lo(trunc(Place))",
    "Place := Place * {a}; {d} := longint({a2}) * {a3} + longint({w}) * {w2}",
    "{d} := ({d} - 70000) div 10; Z := smallint({a}) div smallint({a2} or 1)",
    "{x} := Climb({a} and 3, {a2}) + Either({a3})",
    "if ord(F) = 1 then {x} := {a}",
    "dec(W); {g}; {x} := Row[lo(W) and 127]; dec(W)",
    "if {a} < {a2} then {l} := {a} - {a2} else if {a2} < {a} then inc({x})",
    _asm("inc({u}, {k})", "ldx #{k}", "@again: inc {u}", "dex", "bne @again"),
    _asm("dec({u}, {k})", "ldy #0", "@again: dec {u}", "iny", "cpy #{k}", "bcc @again"),
    _asm("{u} := {u2} xor {n}", "lda {u2}", "eor #{n}", "jmp @on", "nop", "@on: sta {u}"),
    _asm("if G <> 0 then inc(H, 70)", "lda G", "beq @past", *["inc H"] * 70, "@past:"),
]
NESTED = [
    "if A < 10 then for J2 := 0 to 3 do if {t} then inc(Row[byte(J2 + Steps[A])])",
    "for J2 := 0 to 3 do if A < 10 then K := K + Row[byte(J2 + Steps[A])] + Long[Starts[A]]",
    "{p} := 251 + ({a} and 7); for J2 := 0 to {k} do begin {x} := Long[{p}]; {e}({p}); {g};"
    " if {t} then begin Long[{p} + 2] := {a2}; {e2}({p}) end end; Mix({p})",
    "U := 251 + ({a} and 7); Walk := 258 - Slot; for J2 := {a2} and 1 to {a3} and 7 do"
    " begin {e}(Walk); Long[{p}] := Long[{p2} - 1] {o} {a4}; {g}; {e2}(U) end",
    "Walk := 250 + Slot; for J2 := 1 to {a} and 7 do"
    " begin {e}(Long[Walk]); if {t} then Advance; {e2}(Walk); {x} := Long[Walk] end",
    "for J2 := 1 to {k} do begin {x} := byte(Map[{i}, J2 - 1] {o} {a}) {o2} Map[{i2}, J2 + 1]; {g};"
    " if Map[{i2}, J2] {r} Map[{i}, J2 - 1] then Map[{i3}, J2] := Map[{i}, J2 - 1] end",
    "for J2 := 1 to {k} do begin {l} := Map[Slot, J2]; {g}; Map[{i}, J2] := {a}; {g2};"
    " {x} := {a2} - {l}; if byte({a3} {o} {a4}) {r} Map[Slot, J2] then inc({x2}) end",
    "{p} := {a} + 3; {x} := Long[{p}]; Long[Starts[{i}]] := {a2}; {g}; {x2} := Long[{p}];"
    " if {t} then Long[{p}] := {a3}; {x3} := Long[Starts[{i}]] {o} Long[{p}]",
    "R := ({a} and 3) shl 4; R2 := byte(R + {n}) and {n2} and 63; for J2 := 0 to 8 + {k} do begin"
    " Column := (J2 + {n3}) and 15; {x} := byte({h}[R {j} {c}] {o} {h}[R {j2} {c2}])"
    " {o2} {h}[R2 {j3} {c3}]; {g}; {h}[R {j} {c4}] := {a2};"
    " if {h}[R2 {j2} {c}] {r} {h}[R {j3} {c3}] then inc({x2}) end",
    "R := ({a} and 7) * 12; R2 := {a2} and 4; for J2 := 3 to 12 + ({a3} and 3) do begin"
    " Column := J2 and 3; inc({h}[R {j} Column], Steps[R2 {j2} Column]); {g};"
    " {h}[R + J2] := {h}[R + Column] {o} Steps[R2 + J2 shr 2]; inc(Column);"
    " {x} := {h}[R {j3} Column] end",
    "R := ({a} and 7) + 1; for J2 := 1 to 9 do for DY := -1 to 1 do for DX := -1 to 1 do"
    " {l} := {l} {o} Map[R + DY, J2 + DX]",
    "R := ({a} and 7) + 1; for J2 := 1 to 9 do for DY := 1 downto -1 do"
    " if Grid[R + DY, J2 - DY] {r} {a2} then break else {x} := Grid[R - DY, J2] {o} {a3}",
    # `R` is never 3, though its range does not tell.
    "Trio.Beyond := {a} or 128; Trio.Flags[Slot and 1] := {t}; R := ({a2} or 1) and 3 xor 1;"
    " for J2 := 0 to 10 do for Column := 3 downto 0 do"
    " if Column <= R then {l} := {l} {o} byte(ord(Trio.Flags[Column]) + 200); Mix({l} * {a3})",
    "R := ({a} or 1) and 3 xor 1; for Column := 0 to R do Some[Column] := {t};"
    " for J2 := 0 to 10 do for Column := 3 downto 0 do"
    " if Column <= R then {l} := {l} {o} byte(ord(Some[Column]) + 200); Mix({l} * {a2})",
    "R := {a}; Offer(Offered, R); for J2 := 0 to 10 do begin"
    " if R > 200 then {l} := {l} {o} byte(ord(Offered) + 200); {l2} := {l2} xor byte(R + {k}) end",
    "R := {a} and 2; for J2 := 0 to 8 + {k} do begin {x} := Steps[R + J2 shr 1]; {g};"
    " {x2} := Steps[R + (J2 and 7)] {o} {a2}; {g2}; {x3} := Steps[R + J2 shr 2] end",
    "if {t} then {b}",
    "if {t} then {b} else {b2}",
    "if ({t}) and ({t2}) then {b}",
    "if {t} then F := true else begin {g}; F := false end; {g2}; if F then {b}",
    "{l} := {a} + {a2}; {g}; if {t} then {x} := {l} else {b}",
    "case {a} and 3 of 0: {b}; 1: {b2} else {g} end",
    "if {t} then begin Mix({a}); exit end",
]
LOOPS = [
    *["for {counter} := {first} to {last} do {b}"] * 6,
    "for {counter} := {last} downto {first} do {b}",
    "for {counter} := {first} to {last} do {x} := {a}",
    "for {counter} := {first} to {last} do {x} := {n}",
    "for {counter} := {first} to {last} do begin {x} := {a}; {x2} := {n} end",
    "for {counter} := {first} to {last} do if {t} then inc(Row[({counter} and 7) + Steps[Slot]])",
    "for {counter} := {first} to {last} do begin {{yield}} {b} end",
    "for {counter} := {first} to {last} do {b}; Mix({counter})",
    "for {counter} := {first} to {last} do begin {b}; if {t} then break end; Mix({counter})",
    "for {counter} := {first} to {last} do begin if {t} then continue; {b} end",
    "for {counter} := {first} to {last} - (B and 1) do {b}",
    "F := false; for {counter} := {first} to {last} do if {t} then begin F := true; break end",
    "{counter} := {first}; while {counter} < {last} do begin {b}; inc({counter}) end",
    "{counter} := {last}; repeat {b}; dec({counter}) until {counter} = {first}",
    "M := 0; for {counter} := {last} downto {first} do begin {l} := {x} + {a} + M;"
    " if {l} >= {n} then M := 1 else M := 0; {x} := {l} end",
]
