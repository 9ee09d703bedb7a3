"""Two drivers compared, or one against his teammates."""
