[M2] (lifelet 0.1.0)
#R B36/S23:T31,20
#G 4
#N Gleiter für zwei
#O A. Author
#C The first comment.
#C The second.
$$$$$$$....*$
4 0 0 0 1
$$$$$$$...***$
4 0 0 3 0
.....*$...***$
4 0 5 0 0
5 2 4 6 0
