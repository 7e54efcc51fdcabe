/** A user's git checkout: copies of its commits, their builds, and the class paths that those leave. It changes nothing in the checkout. */
package dev.mark9.internal.checkout.project;
