/** What forks sent, as values that can be saved and replayed. */
package dev.mark9.corpus.trace;
