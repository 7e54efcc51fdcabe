/** The JUnit Jupiter extension. It needs JUnit 5.14 or later, which Mark9 does not bring with it. */
package dev.mark9.junit;
