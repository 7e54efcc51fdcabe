/** The search for the commit that made a case slower. It decides what to compare, and is told the answers. */
package dev.mark9.internal.checkout.bisect;
