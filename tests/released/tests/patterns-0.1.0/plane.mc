[M2] (lifelet 0.1.0)
#R B36/S23
#G 4
#N Gleiter für zwei
#O A. Author
#C The first comment.
#C The second.
..*$...*$.***$
.***$
4 1 2 0 0
5 0 0 0 3
