"""This package models true distributions of labelled points on a bounded domain, with samples, densities and risks."""
