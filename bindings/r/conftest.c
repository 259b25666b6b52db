#include <expat.h>
#include <gsl/gsl_randist.h>
#include <zlib.h>
int main(void) { return gsl_ran_ugaussian_pdf(0) + *zlibVersion() + *XML_ExpatVersion() < 0; }
