"""The SAT engine. `loop` is its heart; the files beside it feed it or speed it up."""
