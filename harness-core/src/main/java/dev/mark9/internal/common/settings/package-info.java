/** The options, declared once for the command line, Maven and the API, and the parsers of their values. */
package dev.mark9.internal.common.settings;
