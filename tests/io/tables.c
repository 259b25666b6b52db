/* Edge lists and adjacency matrices, as people and programs write them. */
#include "io/helpers.h"

#include <math.h>
#include <stdio.h>

#define OURS "# librgm edge list\n# format: 1\n"
#define PART(k) OURS "# seed: 1\n# part: " #k "/2\n# nodes: 5\n# direction: directed\n"

static const read_case edge_lists[] = {
    {"1 2\n2 3\n", "3: 1-2 2-3", .note = "does not state a direction"},
    {"0 1 5\n1 2 7\n", "3: 0-1 1-2"},
    {"# header\n0 1 5 9\n\n1 2 7 9\n", "3: 0-1 1-2"},
    {"\xef\xbb\xbf\x61 b\nb c\nc a", "3: a-b b-c c-a"},
    {"MATLAB 5\n5 R\n", "3: MATLAB-5 5-R"},
    {"\xe2\x9b\xbe gt\ngt x\n", "3: \xe2\x9b\xbe-gt gt-x"},
    {"BZh91AY&SY a\na b\n", "3: BZh91AY&SY-a a-b"},
    {"\x89RGM: a\na b\n", "3: \x89RGM:-a a-b"},
    {OURS "dl n=2\nn=2 x\n", "3: dl-n=2 n=2-x"},
    {OURS "*Vertices 2\n2 x\n", "3: *Vertices-2 2-x"},
    {"", "0:", .note = "no nodes"},
    {"0 1\n1 0\n", "2: 0-1 1-0"},
    {"1 2\r2 3\r\r3 4", "4: 1-2 2-3 3-4"},
    {"1 2\r\n2 3 x\r\n3 4\r\n", "4: 1-2 2-3 3-4", {.columns = "1,2"}},
    {"  1   2 \n2\t3\n3\t\t4\n", "4: 1-2 2-3 3-4"},
    {"a\t\tb\nb\t\tc\n", "3: a-b b-c"},
    {"1\t2\n2\t3\n3 4\n4\t5\n", "5: 1-2 2-3 3-4 4-5"},
    {"1 2\t0.5\n2 3\t1\n", "3: 1-2 2-3"},
    {"1 18446744073709551616\n4000000000 1\n", "3: 1-18446744073709551616 4000000000-1"},
    {"7 4000000000\n7 123456789\n", "3: 7-4000000000 7-123456789"},
    {"7 1\n007 1\n", "3: 7-1 007-1", .note = "'7' and '007' are two nodes"},
    {"a #b\n% comment\nc a # remark\n", "3: a-#b c-a"},
    {"\"New York\" Oslo\nOslo \"a,b\"\n", "3: New York-Oslo Oslo-a,b"},
    {"New York\tSan Jose\nSan Jose\tOslo\n", "3: New York-San Jose San Jose-Oslo"},
    {"Lee, Ann;Ng, Bo\nNg, Bo;Li, Cy\n", "3: Lee, Ann-Ng, Bo Ng, Bo-Li, Cy"},
    {"a,b,x;y\nb,c,y;z\n", "3: a-b b-c"},
    {"a;b;0,5\nb;c;1,5\n", "2: b-c", {.min_weight = 1}},
    {"a b 0,5\nb c 1,5\n", "3: a-b b-c"},
    {"a , \"b \"\"B\"\"\nb\" ,\n,,\n", "2: a-b \"B\"\nb"},
    {"0 1 {'a': 1, 'weight': 2}\n1 2 {'weight': np.float64(3.5)}\n2 3 {}\n",
     "2: 1-2",
     {.min_weight = 3}},
    {"Friends, 2020\n\nid,TARGET,note,Source\n1,b,\"x,y\",a\n2,c,,b\n", "3: a-b b-c"},
    {"Flights from Oslo to Rome\nfrom to\n1 2\n", "2: 1-2"},
    {"My network\n1 2\n2 3\n3 1\n", "3: 1-2 2-3 3-1", .note = "Line 1 is read as a header"},
    {"Title\na,b\nb,c\n", "3: a-b b-c", .note = "title"},
    {"A small network, 2020\nleft right\n1 2\n2 3\n", "3: 1-2 2-3"},
    {"\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", "3: a-b b-c"},
    {"\"from\" \"to\"\n\"1\" 5 6\n\"2\" 6 7\n", "3: 5-6 6-7"},
    {"\"p\" \"q\"\n\"1\" 5 6\n\"2\" 6 7\n", "3: 5-6 6-7"},
    {",0,1\n0,5,6\n1,6,7\n2,7,5\n", "3: 5-6 6-7 7-5"},
    {",person,friend\n0,a,b\n1,b,c\n", "3: a-b b-c"},
    {"id,p,q\n1,5,6\n2,6,7\n", "3: 5-6 6-7"},
    {",,\n,source,target\n,a,b\n", "2: a-b"},
    {"left,right,sum\na,b,0.5\nb,c,2\n", "2: b-c", {.min_weight = 1}},
    {"source,target\n1,2\n\xef\xbb\xbfsource,target\n2,3\n", "3: 1-2 2-3"},
    {"source,target,type\n1,2,friend\n", "2: 1-2"},
    {"node1 node2 0.5\nnode2 node3 1\n", "3: node1-node2 node2-node3"},
    {"v1,v2,5\nv3,v4,1\n", "4: v1-v2 v3-v4"},
    {"V1,V2,cost\nV2,V3,1\n", "2: V2-V3"},
    {"source,target,type\nsource,b,friend\n", "2: source-b"},
    {"SOURCE_SUB\tTARGET_SUB\tPOST\na\tb\tx\n", "2: a-b"},
    {"year,from_user,to_user\n1,11,12\n2,12,13\n3,13,11\n", "3: 11-12 12-13 13-11"},
    {"year,user.to,user.from\n2001,b,a\n2002,c,b\n", "3: a-b b-c"},
    {"\"X1\",\"X2\"\n\"a\",\"b\"\n", "2: a-b", .note = "header"},
    {"x1 x2\nx3 x4\n", "4: x1-x2 x3-x4"},
    {"u,v\na,b\n", "2: a-b", .note = "header"},
    {"0\t1\t{'weight': 4, 'a': 1}\n1\t2\t{'a': 9, 'weight': 2}\n", "2: 0-1", {.min_weight = 3}},
    {"0,1,{'weight': 2, 'a': 9}\n1,2,{'a': 1, 'weight': 4}\n", "2: 1-2", {.min_weight = 3}},
    {"u v\nv w\n", "3: u-v v-w"},
    {"a b\nu v\nc d\n", "6: a-b u-v c-d"},
    {"\"p\" \"q\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "3: a-b b-c"},
    {"#time\tweight\tsource\ttarget\n10\t1\t1\t2\n20\t5\t2\t3\n", "2: 2-3", {.min_weight = 2}},
    {"# from Oslo to Rome\n1 2 1 9\n2 3 1 9\n", "3: 1-2 2-3"},
    {"% asym positive\n1\t2 1\t1000\n2\t3 1\t1001\n", "3: 1>2 2>3"},
    {"# Directed Node Graph \n# Nodes: 2 Edges: 1\n# SrcNId\tDstNId\n1\t2\n", "2: 1>2"},
    {"sep=;\r\na,x;b,y\r\nb,y;c,z\r\n", "3: a,x-b,y b,y-c,z"},
    {"sep=|\nsource|target\na b|c\n", "2: a b-c"},
    {"Source,Target,Type\na,b,\nb,c,Directed\n", "3: a>b b>c", {.flags = RGM_INPUT_DIRECTED}},
    {"4 4 3\n1 2\n2 3\n3 4\n", "4: 1-2 2-3 3-4", {.flags = RGM_INPUT_HEADER}},
    {"from,to,kg\n-,-,-\n1,2,5\n2,3,6\n", "3: 1-2 2-3",
     .note = "Line 2 is read as the columns' units"},
    {"source,target,weight\n,,kg\na,b,5\nb,c,6\n", "2: b-c", {.min_weight = 6}, "units"},
    {"from,to,weight\n(id),(id),(kg)\na,b,5\n", "2: a-b", .note = "units"},
    {"from,to,weight\nx,y,NA\na,b,5\nb,c,6\n", "5: x-y a-b b-c"},
    {"from,to\nx,y\n1,2\n2,3\n", "5: x-y 1-2 2-3", {.columns = "1,2"}},
    {"source,target,type\nx,y,Directed\n1,2,Undirected\n2,3,Undirected\n",
     "5: x-y 1-2 2-3",
     {.flags = RGM_INPUT_UNDIRECTED}},
    {"Shell BP\nTotal Eni\n", "4: Shell-BP Total-Eni"},
    {"Total 1\nBP 2\nTotal 2\n", "4: Total-1 BP-2 Total-2"},
    {"BP 1\nTotal 2\n", "4: BP-1 Total-2", {.columns = "1,2"}},
    {"Ann Bo\nBo ann.\n", "3: Ann-Bo Bo-ann.", .note = "'Ann' and 'ann.' are two nodes"},
    {"from,to\nx,a b\nx,a\xc2\xa0"
     "b\n",
     "3: x-a b x-a\xc2\xa0"
     "b",
     .note = "are two nodes"},
    {"c a\nc b\np q\n", "5: c-a c-b p-q"},
    {"person,friend\na,b\n", "2: a-b", {.flags = RGM_INPUT_HEADER}},
    {"from to\nto be\n", "3: from-to to-be", {.flags = RGM_INPUT_NO_HEADER}},
    {"up from\nfrom to\nto up\n", "3: up-from from-to to-up"},
    {"1 2 0.5\n2 3 0.7\n3 1 0.2\n", "3: 1-2 2-3 3-1"},
    {"a b\nb 1\n", "3: a-b b-1"},
    {"k,P,q,w\nx,a,b,1\ny,b,c,3\n", "2: c-b", {.columns = "q,p,4", .min_weight = 2}},
    {"k,p,q\nx,a,b\n", "2: a-b", {.columns = "p,q"}},
    {"Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "3: a>b b>c c>b", .note = "mixes"},
    {"Source,Target,Type\na,b,Undirected\n", "2: a>b", {.flags = RGM_INPUT_DIRECTED}},
    {"# Directed graph\n1 2\n", "2: 2-1", {.flags = RGM_INPUT_UNDIRECTED | RGM_INPUT_REVERSE}},
    {"% asym posweighted\n% 3 3 3\n1 2 1\n2 3 1\n3 1 1\n", "3: 1>2 2>3 3>1"},
    {"My own network\n% bip unweighted\n1 1\n2 1\n", "3: L1-R1 L2-R1"},
    {"% bip unweighted\n1 1\n1 2\n", "3: L1-R1 L1-R2", .note = "two modes"},
    {"1 2 -1\n2 3 0\n", "2: 2-3", {.flags = RGM_INPUT_MIN_WEIGHT}, ": 1 of 2. Nodes"},
    {OURS "# nodes: 5\n# direction: undirected\n3 1\n", "5: 3-1"},
    {PART(0) "0 1\n" PART(1) "2 3\n", "5: 0>1 2>3"},
    {PART(1) "2 3\n", "5: 2>3", .note = "only 1 of the graph's 2 parts"},
    {"0 1 1\n1 0 1\n1 1 0\n", "2: 0-1 1-0 1-1", {.format = "edges"}},
    /* Missing ends, and whole numbers in several spellings. */
    {"1 2\n2 3\n3 4\n5 NA\n", "5: 1-2 2-3 3-4", .note = "Rows that lack an end (1)"},
    {"from,to\n1,2\n3,n/a\n4,None\n", "4: 1-2"},
    {"from,to\na,b\nc,NA\nd,\n", "4: a-b"},
    {"from,to\nZA,NA\nNA,BW\n", "3: ZA-NA NA-BW"},
    {"from,to\nna,Nan\n\"NA\",na\n", "3: na-Nan NA-na"},
    {"source,target,type\nNA,b,Directed\n", "2: NA>b"},
    {"from,to\n1.0,2.0\n2,3e+00\n", "3: 1-2 2-3"},
    {"1.1 1.10\n1.10 2.5\n", "3: 1.1-1.10 1.10-2.5"},
    {"x Zoe\xcc\x88\nx Zo\xc3\xab\n", "3: x-Zoe\xcc\x88 x-Zo\xc3\xab", .note = "are two nodes"},
    {"x An\nx \xef\xbc\xa1\xef\xbd\x8e\n", "3: x-An x-\xef\xbc\xa1\xef\xbd\x8e",
     .note = "are two nodes"},
    {"from,to\n1E+05,2\n2,100000\n", "2: 100000-2 2-100000"},
    /* Which columns are the ends. */
    {"9 1 1\n8 1 2\n1 2 2\n7 2 3\n9 3 1\n6 3 2\n5 4 1\n5 3 3\n4 1 2\n4 2 1\n3 1 1\n",
     "9: 9-1 8-1 1-2 7-2 9-3 6-3 5-4 5-3 4-1 4-2 3-1"},
    {"source_type,target_type,source_id,target_id\ng,d,a,p\ng,d,b,q\ng,d,c,r\n", "6: a-p b-q c-r"},
    {"subject,from,to\nhi,a,b\n", "2: a-b"},
    {"subject,predicate,object\na,likes,b\n", "2: a-b"},
    {"1\t2\treply\t#x\n2\t3\treply\t#x\t#y\t#z\t#w\n1\t3\tmention\n", "3: 1-2 2-3 1-3"},
    {"Bait,Prey,gene,score,p,fold\nE,q1,A,1,0,4\nE,q2,B,2,0,5\n", "3: E-q1 E-q2"},
    {"AraC\taraC\tr\tx\tWeak\nAraC\taraB\ta\ty\tWeak\nCrp\taraC\ta\tx\tStrong\n",
     "4: AraC-araC AraC-araB Crp-araC"},
    /* Headers. */
    {",People,,Gifts\ngiver,taker,sum,year\na,b,5,1\nb,c,6,2\n", "3: a-b b-c"},
    {"Gifts,Unnamed: 1,Unnamed: 2\ngiver,taker,sum\na,b,5\nb,c,6\n", "3: a-b b-c"},
    {"Karate club of 1977\nAs Zachary saw it\n1 2\n2 3\n", "3: 1-2 2-3", .note = "title"},
    {"date,buyer,seller,sum\n2001-01-01,a,b,5\n2002-01-01,b,c,6\n", "3: a-b b-c"},
    {"0,1\na,b\nb,c\n", "3: a-b b-c", .note = "header"},
    {"node1 node2\nnode3 node4\n", "4: node1-node2 node3-node4"},
    {"v1,v2,likes\nv2,v3,knows\n", "3: v1-v2 v2-v3"},
    {"Karate club\nleft right\n1 2\n2 3\n", "3: 1-2 2-3"},
    {"hero,comic\nTHOR,A 1\nHULK,A 1\nTHOR,A 2\n", "4: THOR-A 1 HULK-A 1 THOR-A 2"},
    {"Ann,Bo\nCy,Di\n", "4: Ann-Bo Cy-Di", .note = "Line 1 is read as an edge"},
    {"source_type,target_type,source,target\nx,y,a,b\n", "2: a-b"},
    {"date_from,date_to,gene_a,gene_b\n2001,2002,p,q\n2003,2009,q,r\n", "3: p-q q-r"},
    {"# source, target, weight\n0,1,2\n1,2,5\n", "2: 1-2", {.min_weight = 3}},
    {"# who,whom,when\n5,6,7\n6,7,9\n", "3: 6-5 7-6", {.columns = "whom,who"}},
    {"1|2|-1\n2|3|0\n3|9|0\n9|1|0\n", "4: 1-2 2-3 3-9 9-1"},
    /* Marks that open no comment, and some that do. */
    {"#a,#b\n#b,#c\n", "3: #a-#b #b-#c"},
    {"#tag,ann\nann,bo\n", "3: #tag-ann ann-bo"},
    {"1 2\n#2 3\n3 4\n", "4: 1-2 3-4"},
    {"a b\n#what comes next\nb c\n", "3: a-b b-c"},
    {"# an undirected network, made from a directed one\n1 2\n", "2: 1-2"},
    {"# This is a directed graph.\n1 2\n", "2: 1>2"},
    {"# Directed by Hitchcock\n1 2\n", "2: 1-2", .note = "does not state a direction"},
    {"# directed: false\n1 2\n", "2: 1-2"},
    /* Zeros. */
    {"from,to,w\n1,2,0\n2,3,1\n3,4,0\n", "4: 1-2 2-3 3-4", .note = "Edges that weigh 0 (2)"},
    {"from,to,w\na,b,0\na,c,1\nb,c,NA\n", "3: a-c", .note = "lists every pair"},
    {"from,to,w\na,b,0\na,c,1\nb,c,0\n", "3: a-c", {.flags = RGM_INPUT_NO_ATTRIBUTES}},
    {"from,to,tie\na,b,FALSE\na,c,TRUE\nb,c,FALSE\n", "3: a-c"},
    {"site,species,n\ns,p,0\ns,q,2\nt,p,1\nt,q,0\n", "4: s-q t-p"},
    {OURS "# nodes: 3\n0 1 0\n0 2 1\n1 2 1\n", "3: 0-1 0-2 1-2"},
    /* Adjacency lists. */
    {"#x.py\n# GMT Sun Jan  3\n# \n0 1 2\n1 2\n2\n3\n", "4: 0-1 0-2 1-2"},
    {"a b c\nd\n", "4: a-b a-c", {.name = "x.adjlist"}},
    {"0 1\n1 4\n4 5\n", "4: 0-1 1-4 4-5", .note = "up to 5 with gaps. Those with no edge (2)"},
};

TEST(one_column_cannot_be_both_ends)
{
    read_case given = {"from,to\na,b\n", .options = {.columns = "2,to"}};
    rgm_graph *graph;
    FAILS(read_case_text(&given, &graph, NULL), RGM_ERROR_ARGUMENT, "both ends");
}

TEST_EACH(edge_list_gives_its_graph, RGM_COUNT_OF(edge_lists))
{
    expect_graph(&edge_lists[_i]);
}

static const read_case matrices[] = {
    {",dl,n=2\ndl,0,1\nn=2,1,0\n", "2: dl-n=2"},
    {"0 1 0 1\n1 0 1 0\n0 1 0 0\n1 0 0 0\n", "4: 0-1 0-3 1-2"},
    {"0,1,0,0\n0,0,2,0\n0,0,1,0\n0,0,0,0\n", "4: 0>1 1>2 2>2"},
    {"0,1,1,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n", "4: 0>1 0>2 1>2 2>3", .note = "give --undirected"},
    {"0,0,0,0\n1,0,0,0\n1,1,0,0\n0,0,1,0\n", "4: 1>0 2>0 2>1 3>2", .note = "triangular"},
    {"inf,0,0.5,0\n0,inf,0,0.2\n0.5,0,inf,0\n0,0.2,0,inf\n", "4: 0-2 1-3", .note = "infinite"},
    {",a,b,c\na,Inf,1,0\nb,1,Inf,0\nc,0,0,Inf\n", "3: a-b", .note = "infinite"},
    {",0,0,1\n0,,1,0\n0,1,,0\n1,0,0,\n", "4: 0-3 1-2"},
    {",0.5,0.2,0.1\n0.5,,0,0\n0.2,0,,0\n0.1,0,0,\n", "4: 0-1 0-2 0-3"},
    {",7,3,5\n7,,1,0\n3,1,,0\n5,0,0,\n", "3: 7-3"},
    {"0.0 1.0 0.0\n1.0 0.0 0.0\n0.0 0.0 0.0\n", "3: 0-1"},
    {"0 1\n1 0\n", "2: 0>1 1>0", {.format = "matrix", .flags = RGM_INPUT_DIRECTED}},
    {"0 1\n2 0\n", "2: 0>1 1>0", {.name = "x.adj"}},
    {",a,b\na,FALSE,TRUE\nb,False,False\n", "2: a>b"},
    {",A,B,C\na,0,1,0\nb,1,0,0\nc,0,0,0\n", "3: a-b"},
    {"Title\n,a,b\na,0,1\nb,1,0\n", "2: a-b"},
    {"name,a,b,c\nc,1,0,0\nb,0,0,0\na,0,1,0\n", "3: c>a a>b"},
    {"\"a\" \"b\" \"c\"\n\"a\" 0 1 0\n\"b\" 0 0 1\n\"c\" 0 0 0\n", "3: a>b b>c"},
    {"node1,node2,node3\n0,1,0\n1,0,0\n0,0,0\n", "3: node1-node2"},
    {"a,b,c\n0,1,0\n1,0,0\n0,0,0\n", "3: a-b"},
    {"a 0 1 0 0\nb 1 0 0 0\nc 0 0 0 0\nd 0 0 0 0\n", "4: a-b"},
    {",0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", "3: 0-1"},
    {"id,1,2,3\n1,0,1,0\n2,1,0,0\n3,0,0,0\n", "3: 1-2"},
    {"0,1,2,3,4\n1,0,0,0,1\n0,1,0,0,0\n0,0,1,0,0\n", "8: L1-0 L1-4 L2-1 L3-2"},
    {"id,7.0,8.0,9.0\n7,0.0,1.0,0.0\n8,1.0,0.0,0.0\n9,0.0,0.0,0.0\n", "3: 7-8"},
    {"0,1,2\n0,1,0\n1,0,0\n0,0,0\n", "3: 0-1"},
    {",V1,V2,V3\n1,0,1,0\n2,0,0,1\n3,0,0,0\n", "3: 1>2 2>3"},
    {",Ann.Lee,Bo,Cy\nAnn Lee,0,1,0\nBo,1,0,0\nCy,0,0,0\n", "3: Ann Lee-Bo"},
    {";a;b;c\na;NA;0,5;\nb;0,5;NA;2\nc;;2;NA\n", "3: a-b b-c", .note = "missing"},
    {"0 1.0000001 0.5\n1 0 0\n0.5 0 0\n", "3: 0-1 0-2"},
    {",a,b\na,0,10000001\nb,10000000,0\n", "2: a>b b>a"},
    {",x,y,z\na,1,0,2\nb,0,0,0\n", "5: a-x a-z", .note = "two-mode"},
    {"plant,2019,2020,2021\na,1,0,1\nb,0,1,0\n", "5: a-2019 a-2021 b-2020"},
    {"id,E1,E2,E3\n1,1,0,1\n2,0,1,0\n3,0,0,1\n4,1,0,0\n", "7: 1-E1 1-E3 2-E2 3-E3 4-E1"},
    {"1 0 0 0 1\n0 1 1 0 0\n1 0 0 0 0\n", "8: L1-R1 L1-R5 L2-R2 L2-R3 L3-R1"},
    {",a,b\na,0,1\nb,1,0\n", "4: a-b b-a", {.flags = RGM_INPUT_TWO_MODE}},
    {",a,b,c\nb,1,0,0\nd,0,0,1\n", "4: b>a d>c", {.flags = RGM_INPUT_ONE_MODE}},
    {",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n", "2: b-c", {.min_weight = 2}},
};

TEST_EACH(matrix_gives_its_graph, RGM_COUNT_OF(matrices))
{
    expect_graph(&matrices[_i]);
}

static const read_case refused[] = {
    {"source,target,w\na,b,1\nb,c\nc,d,2\n", "line 3: this row has 2 fields"},
    {"source,target\na,b\nc,", "line 3: an edge needs two ends"},
    {"from,to\n1,2\n3,-\n", "column 2 of this row is missing"},
    {"from,to\n1.23457E+14,2\n", "a spreadsheet has rounded the id"},
    {"a b\nb c\n#a c\n", "line 3: '#a' may be a name or open a comment"},
    {"from;to;w\n1;2;0,5\n2;3;7\n3;4;1.200\n4;5;1\n", "line 4: the weight '1.200'"},
    {";a;b\na;0;0,5\nb;1.200;0\n", "line 3: the entry '1.200'"},
    {"moth,fly,plant\n1,0,rose\n0,2,lily\n0,1,iris\n12,0,daisy\n", "holds measurements"},
    {"plant,bee,fly\n,-,-\nrose,3,1\nlily,1,2\niris,1,1\n", "as in a table of nodes"},
    {"# index, age, sex\n0,1,0\n1,3,0\n2,1,1\n3,2,1\n", "as in a table of nodes"},
    {"2B,410,AER,29,KZN,30\n2B,410,ASF,31,MRV,32\n", "nothing shows which are the ends"},
    {"id,first,last\n1,Ann,Lee\n2,Lee,Ng\n3,Bo,Li\n4,Cy,Wu\n5,Di,Xu\n6,Ed,Yi\n7,Fay,Ho\n8,Gus,Lo\n"
     "9,Hal,Ma\n10,Ivy,Oh\n11,Jo,Su\n",
     "as in a table of nodes"},
    {"id,label\n1,one\n2,two\n2,two\n", "as in a table of nodes"},
    {"0.0,0.0,0.2\n0.0,0.1,0.2\n0.3,0.2,0.2\n0.1,0.3,0.2\n", "holds measurements"},
    {",degree,between,rank\n1,0,0,0.5\n2,0,0,0.1\n3,2,0.5,0.2\n4,1,0,0.2\n", "holds measurements"},
    {"a 0.5\nb 1.5\n", "holds measurements"},
    {"1 Ann\n2 Bo\n3 Cy\n", "as in a table of nodes"},
    {"id,age\n1,2\n2,3\n3,3\n", "as in a table of nodes"},
    {"from,to,w\na,b,\"1,234\"\nb,c,5\n", "line 2: the weight '1,234'"},
    {",x,y,Total\na,1,0,1\nb,1,1,2\n", "the last column holds totals"},
    {",x,y,All\na,1,0,1\nb,1,1,2\nAll,2,1,3\n", "the last row and column, 'All', hold totals"},
    {",a,b,All\na,0,1,1\nb,1,0,1\nAll,1,1,2\n", "the last row and column, 'All', hold totals"},
    {",x,y,z\nTotal,2,1,0\na,1,0,0\nb,1,1,0\n", "the first row, 'Total', is a margin"},
    {"\"\",x,y,z\nAbundance\",7,9,1\na,1,0,0\nb,1,1,0\n", "the first row, 'Abundance"},
    {",Num. of hosts sampled,x,y\na,9,1,0\nb,7,1,1\n", "the first column, 'Num. of hosts"},
    {",x,y,abundance\na,1,0,9\nb,1,1,7\n", "the last column, 'abundance', is a margin"},
    {OURS "# nodes: 30\n0 1\n1 2", "line 5: the file is cut"},
    {"%%MatrixMarket matrix coordinate pattern general\n% librgm graph\n20 20 1\n1 1", "is cut"},
    {"1 2\n2 3\n4",
     "the input, line 3: this row has 1 field, where the table has 2; the file seems to be cut"},
    {"a,b\n,c\n", "x.csv, line 2: an edge needs two ends, but column 1", {.name = "x.csv"}},
    {"a,b\nb,c\nc,\"d\nd,e\n", "line 3: a quote is never closed"},
    {"a,b\nb,c\n\"c\"d,e\n", "line 3: 'd' follows a closing quote"},
    {"0 1 1\n1 0 1\n1 1 0\n", "--format matrix or --format edges"},
    {",0,1\n0,5,6\n1,6,7\n", "--format matrix or --format edges"},
    {"from,to,weight\na,b,1\nb,c,2\nTotal,,3\n", "line 4: this row holds totals"},
    {"from,to,weight\na,b,1\nb,c,2\nGrand Total,-,3\n\n",
     "line 4: the last row seems to hold totals"},
    {"1 2\n2 3\n3 1\nTOTAL: 3\n", "line 4: the last row seems to hold totals"},
    {"from,to,weight\nname,name,kg\na,b,1\nb,c,2\n", "line 2: the weight 'kg' is not a number"},
    {"target,weight\na,1.5\nb,2\n", "holds measurements"},
    {"1 2 3\n2 3 4\n3 4 5e\n4 5 6\n", "line 3: the weight '5e'", {.min_weight = 1}},
    {"1 2 3\n2 3 4\n3 4 5.1.2\n4 5 6\n", "line 3: the weight '5.1.2'", {.min_weight = 1}},
    {"a -> b\nc -> d\n", "--columns"},
    {"p edge 3 2\ne 1 2\n", "DIMACS"},
    {"c roads\np sp 3 2\na 1 2 5\n", "line 2: this looks like DIMACS"},
    {"# a\nb 1\n", "LGL", {.name = "x.lgl"}},
    {"Ann Lee E1 {}\nBo Ng E1 {}\n", "names with unquoted blanks"},
    {"(0, 0) (0, 1)\n(0, 1) (1, 1)\n", "unquoted blanks or commas"},
    {"interaction,name,shared name\npp,a (pp) b,a (pp) b\n", "Cytoscape"},
    {"4 4 3\n1 2\n2 3\n3 4\n", "line 1 may be a header"},
    {"Source,Target,Type\na,b,\nb,c,Directed\n", "line 2: the type ''"},
    {",a,b,c\na,x,1,0\nb,1,0,0\nc,0,0,0\n", "line 2: the entry 'x'"},
    {"1,2\n#N/A,3\n2,3\n", "line 2: '#N/A' is a spreadsheet"},
    {"New York Oslo\nOslo Rome\n", "names with unquoted blanks"},
    {"0,a,b\n1,b,c\n", "--columns 2,3"},
    {"a,b\n", "no column 'z'", {.columns = "1,z"}},
    {"a b\n", "'a' is not one", {.flags = RGM_INPUT_ORDERED}},
    {"1 2\n", "has no weights", {.min_weight = 1}},
    {"1 2 3\n2 3 x\n", "line 2: the weight 'x' is not a number", {.min_weight = 1}},
    {"source,target,type\na,b,Directed\nb,c,\n", "line 3: the type ''"},
    {"% bip x\n1 a\n", "line 2: the id 'a'"},
    {OURS "# nodes: 3\n0 1\n1 2\n2 3\n0 2\n", "line 6: '3' is not a number below the header's 3"},
    {OURS "# nodes: 4294967296\n", "the limit is 4294967295"},
    {OURS "# format: 3\n", "cannot read the header's 'format: 3'"},
    {OURS "# nodes: 3\n# modes: 1 1\n0 1\n", "modes do not add up to the 3 nodes"},
    {OURS "# column: integer a\n0 1 2.5\n", "'2.5' is not of the declared type"},
    {OURS "# column: integer a\n0 1 2\n" OURS "# column: real a\n1 2 2\n", "another column"},
    {OURS "# part: 2/2\n", "no part 2 of 2"},
    {PART(0) "0 1\n" PART(0), "part 0 is here twice"},
    {PART(0) "0 1\n# nodes: 6\n", "another node count"},
    {PART(0) "# spec: gnp n=5 p=0.1\n0 1\n" PART(1) "# spec: gnm n=5 m=1\n", "another spec"},
    {PART(0) "0 1\n# seed: 2\n", "another seed"},
    {PART(0) "0 1\n# part: 1/3\n", "another number of parts"},
    {PART(0) "0 1\n# direction: undirected\n", "another direction"},
    {"0 1 0 1 0\n1 0 1 0 0\n0 1 0 0 0\n", "is cut"},
    {",a,b,c\na,0,1,0\nb,1,0,0\n", "the 2 rows and the 3 columns are partly the same"},
    {",ANN,BO,ZO\xc3\x8b\nAnn,0,1,0\nBo,1,0,0\nZo\xc3\xab,1,0,0\n", "are partly the same"},
    {",a,b,c\na,0,1,0\nb,1,0,0\nc,0,0,0\nTotal,1,1,0\n", "the last row holds totals"},
    {",a,b,c\na,0,1,0\nb,1,0,0\nc,0,0\n", "line 4: this row has 3 fields, where the table has 4"},
    {",a,b,c\na,0,1,0\nb,1,0,0\nc,0,x,0\n", "line 4: the entry 'x'"},
    {",a,b,c\na,0,1,0\na,1,0,0\nc,0,0,0\n", "two rows have the name 'a'"},
    {",a,b,b\na,0,1,0\nb,1,0,0\nb,0,0,0\n", "two columns have the name 'b'"},
};

TEST_EACH(table_is_refused_with_the_cause, RGM_COUNT_OF(refused))
{
    expect_refusal(&refused[_i]);
}

/* A file that has two readings, the advice that its refusal gives, and what that advice reads. */
static const struct {
    const char *advice;
    read_case followed;
} advised[] = {
    {"--columns 2,3",
     {"20 1 2\n20 2 3\n40 3 1\n60 1 2\n", "3: 1-2 2-3 3-1 1-2", {.columns = "2,3"}}},
    {"--columns 2,3",
     {"1 1 2 1\n1 1 3 1\n1 1 4 1\n1 2 3 1\n1 2 5 1\n2 3 4 1\n2 3 1 1\n2 4 5 1\n",
      "5: 1-2 1-3 1-4 2-3 2-5 3-4 3-1 4-5",
      {.columns = "2,3"}}},
    {"--columns 1,3", {"a -> b\nc -> d\n", "4: a-b c-d", {.columns = "1,3"}}},
    {"--first-row header", {"person,friend\na,b\n", "2: a-b", {.flags = RGM_INPUT_HEADER}}},
    {"--first-row data",
     {"person,friend\na,b\n", "4: person-friend a-b", {.flags = RGM_INPUT_NO_HEADER}}},
    {"--first-row header", {"3 2\n1 2 7\n2 3 7\n", "3: 1-2 2-3", {.flags = RGM_INPUT_HEADER}}},
    {"--first-row header",
     {"4 4 3\n1 2 5\n2 3 5\n3 4 5\n", "4: 1-2 2-3 3-4", {.flags = RGM_INPUT_HEADER}}},
    {"--first-row data",
     {"4 3\n1 2\n2 3\n3 1\n", "4: 4-3 1-2 2-3 3-1", {.flags = RGM_INPUT_NO_HEADER}}},
    {"--format adjacency-list",
     {"1 2 3\n2 3\n3 4 1\n4 1\n", "4: 1-2 1-3 2-3 3-4 3-1 4-1", {.format = "adjacency-list"}}},
    {"--format adjacency-list",
     {"id,N1,N2,N3,N4\n1,2,3,4,5\n2,1,,,\n3,4,NA,NA,NA\n4,,,,\n5,,,,\n",
      "5: 1-2 1-3 1-4 1-5 2-1 3-4",
      {.format = "adjacency-list"}}},
    {"--format matrix", {"0 1 1\n1 0 0\n1 0 0\n", "3: 0-1 0-2", {.format = "matrix"}}},
    {"--columns 1,2", {"# Nodes: 3 Edges: 2\n1\t2\n", "2: 1-2", {.columns = "1,2"}}},
    {"--columns 1,2", {"id,boss\n2,1\n3,1\n4,2\n", "4: 2-1 3-1 4-2", {.columns = "1,2"}}},
    {"--two-mode", {",a,b,c\na,0,1,0\nb,1,0,0\n", "5: a-b b-a", {.flags = RGM_INPUT_TWO_MODE}}},
    {"--one-mode", {",a,b,c\na,0,1,0\nb,1,0,1\n", "3: a>b b>a b>c", {.flags = RGM_INPUT_ONE_MODE}}},
};

TEST_EACH(following_the_advice_gives_the_graph, RGM_COUNT_OF(advised))
{
    expect_refusal(&(read_case){advised[_i].followed.text, advised[_i].advice});
    expect_graph(&advised[_i].followed);
}

/* Ten users have each rated three of thirty films, and both are numbered from 1. */
TEST(two_kinds_of_id_are_not_taken_for_one)
{
    BUFFER(text);
    buffer_repeat(&text, "user,film\n", 1);
    for (int film = 1; film <= 30; film++) {
        char row[32];
        snprintf(row, sizeof row, "%d,%d\n", (film + 2) / 3, film);
        buffer_repeat(&text, row, 1);
    }
    expect_refusal(&(read_case){text.bytes, "--two-mode or --one-mode"});
    RGM_OWNED(rgm_graph) two = NULL;
    RGM_OWNED(rgm_graph) one = NULL;
    OK(read_case_text(&(read_case){text.bytes, NULL, {.flags = RGM_INPUT_TWO_MODE}}, &two, NULL));
    OK(read_case_text(&(read_case){text.bytes, NULL, {.flags = RGM_INPUT_ONE_MODE}}, &one, NULL));
    REQUIRE(two->n == 40 && one->n == 30);
}

TEST(a_weight_may_first_come_after_many_plain_rows)
{
    BUFFER(text);
    buffer_repeat(&text, "1 2\n2 3\n", 50);
    buffer_repeat(&text, "3 4 2.5\n4 1\n", 1);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    REQUIRE(graph->edges == 102 && graph->weight);
    REQUIRE(graph->weight->reals[0] == 1 && graph->weight->reals[100] == 2.5);
}

/* Sorted by drug, the table repeats a protein only after the rows that are sampled. */
TEST(sources_may_repeat_late)
{
    BUFFER(text);
    buffer_repeat(&text, "protein,drug\n", 1);
    for (int line = 0; line < 700; line++) {
        char row[32];
        snprintf(row, sizeof row, "P%d,D%d\n", line % 600, line / 50);
        buffer_repeat(&text, row, 1);
        if (line == 599) {
            expect_refusal(&(read_case){text.bytes, "as in a table of nodes"});
        }
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    REQUIRE(graph->n == 614 && graph->edges == 700);
}

/* The fast path for lines of integers has its own parsers of weights and of further columns. */
TEST(fast_lines_keep_every_value)
{
    static const char *const weights[] = {"7",        "0.5",    "12.",     "1234567",   "12345678",
                                          "123456.7", "0.0001", "1.23456", "1.234567",  "007",
                                          "1e3",      "1.5E-2", "-2.5",    "1234567.8", "99999.9"};
    static const char *const words[] = {"0", "12", "123456789012345", "1234567890123456"};
    BUFFER(text);
    buffer_repeat(&text, "from to weight time mass code\n", 1);
    for (size_t i = 0; i < RGM_COUNT_OF(weights); i++) {
        char row[128];
        snprintf(row, sizeof row, "%zu %zu %s %s %s %s\n", i, i + 1, weights[i], words[i % 4],
                 i == 9 ? "0.5" : "3", i == 9 ? "07" : "7");
        buffer_repeat(&text, row, 1);
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    const rgm_attributes *list = &graph->edge_attributes;
    for (size_t i = 0; i < RGM_COUNT_OF(weights); i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        REQUIRE(graph->weight->reals[i] == strtod(weights[i], NULL));
        REQUIRE(rgm_attributes_find(list, "time")->integers[i] == strtoll(words[i % 4], NULL, 10));
        REQUIRE(rgm_attributes_find(list, "mass")->reals[i] == (i == 9 ? 0.5 : 3));
        ck_assert_str_eq(rgm_value_as_text(rgm_attributes_find(list, "code"), i, digits),
                         i == 9 ? "07" : "7");
    }
}

TEST(integer_ids_give_the_nodes_their_order)
{
    static const char text[] = "10 -3\n9 5000000000\n";
    static const char *const order[] = {"-3", "9", "10", "5000000000"};
    rgm_input_options options = {sizeof options, .flags = RGM_INPUT_ORDERED};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text, strlen(text), &options, &graph, NULL));
    for (rgm_node node = 0; node < RGM_COUNT_OF(order); node++) {
        ck_assert_str_eq(rgm_graph_node_name(graph, node), order[node]);
    }
}

TEST_EACH(a_spoilt_cell_does_not_make_a_matrix_an_edge_list, 2)
{
    enum {
        SIDE = 20
    };
    BUFFER(text);
    for (size_t cell = 0; cell < SIDE * SIDE; cell++) {
        const char *spoilt = _i ? "inf" : "n.d.";
        buffer_repeat(&text, cell == 5 * SIDE + 9 ? spoilt : cell % 7 ? "0" : "3", 1);
        buffer_repeat(&text, cell % SIDE == SIDE - 1 ? "\n" : ",", 1);
    }
    expect_refusal(&(read_case){text.bytes, "line 6: the entry"});
}

/* Ids of every length, over many windows, so that lines are cut at every place. */
TEST_EACH(long_file_keeps_every_id, 6)
{
    static const char *const layouts[] = {"%u %u\n", "%u\t%u\r\n", "%u,%u,0.5\r"};
    enum {
        LINES = 60000
    };
    static uint32_t ids[2 * LINES];
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (size_t i = 0; i < LINES; i++) {
        ids[2 * i] = (uint32_t)gsl_rng_get(context->rng) >> (1 + i % 31);
        ids[2 * i + 1] = (uint32_t)gsl_rng_get(context->rng) >> (1 + i % 29);
        const char *layout = layouts[_i % 3];
        fprintf(stream, "%u%c%u%s", ids[2 * i], layout[2], ids[2 * i + 1], layout + 5);
    }
    fputs(_i < 3 ? "" : _i == 3 ? "a b" : _i == 4 ? "a\tb" : "a,b,1", stream);
    fclose(stream);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text, size, NULL, &graph, NULL));
    free(text);
    ck_assert_uint_eq(graph->edges, LINES + (_i >= 3));
    for (size_t i = 0; i < 2 * LINES; i++) {
        REQUIRE(strtoul(rgm_graph_node_name(graph, graph->ends[i]), NULL, 10) == ids[i]);
    }
}

TEST(star_with_a_million_leaves)
{
    const uint32_t leaves = 1000000;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (uint32_t leaf = 1; leaf <= leaves; leaf++) {
        fprintf(stream, "0 %u\n", leaf);
    }
    fclose(stream);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text, size, NULL, &graph, NULL));
    free(text);
    REQUIRE(graph->n == leaves + 1 && graph->edges == leaves);
    REQUIRE(graph->ends[2 * leaves - 2] == 0 && graph->ends[2 * leaves - 1] == leaves);
}
