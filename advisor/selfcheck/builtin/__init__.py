"""Our own Triton kernels, for a node that has no engine yet and to tell a bad GPU from a bad build.

This package runs in the engine's interpreter, so it imports only torch, Triton and the standard library.

Their layouts are not an engine's, and their tile is tuned only for Hopper. They compile with Triton 3.6 and
3.9, and interpreting them takes 3.9.
"""
