"""The rubber sheet is a deformation that makes any separating hyperplane the maximal-margin one."""
