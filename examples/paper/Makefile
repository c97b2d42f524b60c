# `make` builds paper.pdf, with kifu and pdflatex. `make LATEX=lualatex` works too.
LATEX = pdflatex
KIFU = kifu --lang en
PARTS = bennett optimum winners copies tree record collapse

.DELETE_ON_ERROR:

paper.pdf: paper.tex $(PARTS:%=build/%.tex)
	$(LATEX) -halt-on-error -interaction=nonstopmode -output-directory build paper.tex
	$(LATEX) -halt-on-error -interaction=nonstopmode -output-directory build paper.tex
	cp build/paper.pdf .

$(PARTS:%=build/%.tex): | build

build:
	mkdir build

build/bennett.tex:
	$(KIFU) draw ../pebble/figure-7.kifr --width 85mm -o $@

build/optimum.tex:
	$(KIFU) table pebble --cells 1-64 --pebbles 4-7 --log-y --bennett --figure --width 85mm -o $@

build/winners.tex:
	$(KIFU) table gttt --boards 3x3,4x3,4x4,5x3,5x4,5x5 --compare --lengths --animals I3,L3,I4,O4,L4,T4,S4,F5,L5,N5,U5,W5,Y5,Z5 -o $@

build/copies.tex:
	$(KIFU) draw ../gttt/torus-win.kifr --record 1 --copies --width 50mm -o $@

build/tree.tex:
	$(KIFU) solve --tree -e 'game gttt board 4x3 animal Tic' | $(KIFU) draw --tree - --width 105mm -o $@

build/record.tex:
	$(KIFU) export --to tex ../gttt/torus-win.kifr --record 1 > $@

build/collapse.tex:
	$(KIFU) draw ../quantum-reversi/worked-game.kifr --steps --width 115mm -o $@
