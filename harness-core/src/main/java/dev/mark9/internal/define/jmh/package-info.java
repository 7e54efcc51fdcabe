/** What knows JMH: its annotations, its command line and its files. */
package dev.mark9.internal.define.jmh;
