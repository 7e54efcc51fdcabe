/** What a fork can observe: MXBeans, Linux's accounts, and the busy-core probe. */
package dev.mark9.internal.fork.worker.monitor;
