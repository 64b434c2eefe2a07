"""The intermediate representation: a control-flow graph of operations on bytes."""
