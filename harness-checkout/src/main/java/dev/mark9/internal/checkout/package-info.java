/**
 * A user's git checkout: the builds of its commits, its unit tests, and the commands that work on those. It may use all of
 * {@code harness-core}, which knows nothing of it.
 */
package dev.mark9.internal.checkout;
