/** Results as plain records. Their components are the result file's fields, so a rename changes the format. */
package dev.mark9.internal.common.data;
