/** Results for people. A report is laid out once, as a {@link dev.mark9.internal.output.report.Page}, then rendered. */
package dev.mark9.internal.output.report;
