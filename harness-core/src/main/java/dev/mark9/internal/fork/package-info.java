/**
 * What runs inside a fork, beside the user's code: the worker that times, the agents that count and watch, and the runner of
 * tests. It holds no policy. It uses no other area, and no library but ASM and the project's own JUnit Platform.
 */
package dev.mark9.internal.fork;
