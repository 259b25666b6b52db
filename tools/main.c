#include "tool.h"

int main(int argc, char **argv)
{
    prepare_process(&argc, &argv);
    int status = run_tool(argc, argv, NULL);
    die_if_interrupted();
    return status;
}
