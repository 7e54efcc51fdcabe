/**
 * The code that runs beside the benchmark. It uses the JDK alone, holds no policy, and answers each order with raw
 * samples. It avoids lambdas and streams on the way to the first sample, because each costs a fork start-up time.
 */
package dev.mark9.internal.fork.worker;
