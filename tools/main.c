#include "tool.h"

int main(int argc, char **argv)
{
    int status = run_tool(argc, argv, NULL);
    die_if_interrupted();
    return status;
}
