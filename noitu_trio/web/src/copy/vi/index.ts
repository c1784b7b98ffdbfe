import { errors } from "./errors";
import { house } from "./house";
import { table } from "./table";

export const vi = { ...table, ...house, errors };
