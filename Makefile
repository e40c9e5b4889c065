PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# CI adds the hosts and the browser driver with EXTRAS=dev,test-hosts,models.
EXTRAS ?= dev
INSTALL ?= $(BIN)/python -m pip install --quiet
comma := ,
INSTALLED := $(VENV)/.installed-$(subst $(comma),-,$(EXTRAS))

.PHONY: demo test lint

demo: $(VENV)/.installed
	$(BIN)/judgec compile examples/replace/rubric.md --data examples/replace/last-week.jsonl --target llm_passed -o build/taught
	$(BIN)/judgec run build/taught examples/replace/today.jsonl --replay llm_passed --agreement 0.9 -o build/certified.jsonl
	$(BIN)/judgec compile examples/quickstart/rubric.md -o build/demo
	$(BIN)/judgec audit build/demo
	$(BIN)/judgec run build/demo examples/quickstart/replies.jsonl -o build/demo.jsonl
	@head -n 3 build/demo.jsonl

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "judgec needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

$(INSTALLED): pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[$(EXTRAS)]'
	@touch $@ $(VENV)/.installed
