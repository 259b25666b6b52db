/* Tells what lies between a table's fields. */
#ifndef RGM_IO_TABLE_SEPARATOR_H
#define RGM_IO_TABLE_SEPARATOR_H

#include "io/stream/source.h"

/* Looks at the first lines that open with none of `comment_marks`. The source must be rewound
 * afterwards. A blank stands for any run of blanks and tabs. */
char rgm_find_separator(rgm_source *source, const char *comment_marks);

#endif
