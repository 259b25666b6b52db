/* The ranks of an MPI job, and how they fail as one.
 *
 * Every exchange opens with all_succeeded(), and so does a rank's exit. A rank that fails anywhere
 * therefore meets the others at their next exchange, and after that no rank starts another. Only
 * the lowest rank that failed is heard. */
#ifndef RGM_TOOLS_MPI_JOB_H
#define RGM_TOOLS_MPI_JOB_H

#include "../tool.h"

/* job.c. Open MPI's default handler ends the job if one of its own calls fails. */
void start_job(int *argc, char ***argv);
int finish_job(int status); /* Gives every rank the same exit status. */
int job_rank(void);
int job_size(void);
bool job_allows_threads(void); /* False if the MPI library does not support them. */
int ranks_on_this_machine(void);

/* Whether every rank passed true. `step` sums up what this rank is about to exchange; if the ranks
 * differ in it, they have read different input, and the job fails. */
bool all_succeeded(bool succeeded, uint64_t step);

/* For long work to poll: whether another rank has failed, and is waiting for this one. */
bool job_is_failing(void);

/* As MPI_Bcast, for any number of bytes. */
void broadcast(void *bytes, size_t size, int root);

/* samples.c: an rgm_engine that gives each rank an even share. */
rgm_status share_samples(void *user, rgm_context *context, rgm_batch *batch);

/* input.c: sees that every rank reads what the first one does. */
int share_input(const invocation *call);

/* shards.c: `generate -o FILE`, with a part for each rank. */
int generate_shard(invocation *call);

#endif
